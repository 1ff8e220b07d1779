; expect: never-invalid
; The plain load is speculated, and is not the acquire.
; The assembly is from `llc-19 -O2 -global-isel -global-isel-abort=0`.
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr dereferenceable(32) %p0, i1 %v0) {
entry:
  br i1 %v0, label %b1, label %b2

b1:
  %v2 = getelementptr i8, ptr %p0, i64 22
  %v3 = load i8, ptr %v2, align 1
  %v4 = zext i8 %v3 to i64
  br label %b2

b2:
  %v6 = phi i64 [ 0, %entry ], [ %v4, %b1 ]
  %v7 = getelementptr i8, ptr %p0, i64 22
  %v8 = load atomic i8, ptr %v7 acquire, align 1
  ret i64 %v6
}
