; expect: never-invalid
; A plain load may sink below an acquire.
; The assembly is from `llc-22 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr %p0, i64 %x1) {
entry:
  %v0 = load i256, ptr %p0, align 16
  %v1 = trunc i256 %v0 to i32
  %v2 = lshr i256 %v0, 224
  %v3 = trunc i256 %v2 to i32
  switch i64 %x1, label %b1 [
    i64 1, label %b2
    i64 2, label %b3
    i64 7, label %b2 ]

b1:
  ret i64 0

b2:
  br label %b4

b3:
  br label %b4

b4:
  fence syncscope("singlethread") acquire
  %v14 = getelementptr i32, ptr %p0, i64 1
  %v15 = load i32, ptr %v14, align 4
  %v16 = zext i32 %v1 to i64
  %v18 = zext i32 %v3 to i64
  %v19 = add i64 %v16, %v18
  %v20 = zext i32 %v15 to i64
  %v21 = add i64 %v19, %v20
  ret i64 %v21
}
