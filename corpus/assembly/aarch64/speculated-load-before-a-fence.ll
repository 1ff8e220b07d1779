; expect: never-invalid
; The load before the barrier is speculated, and is not the dead one after the fence.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr align 16 dereferenceable(32) %p0, i1 %v0) {
entry:
  br i1 %v0, label %b1, label %b2

b1:
  %v2 = getelementptr i32, ptr %p0, i64 6
  %v3 = load i32, ptr %v2, align 4
  %v4 = zext i32 %v3 to i64
  br label %b2

b2:
  %v6 = phi i64 [ 0, %entry ], [ %v4, %b1 ]
  fence acq_rel
  %v8 = getelementptr i8, ptr %p0, i64 24
  %v9 = load i32, ptr %v8, align 8
  ret i64 %v6
}
