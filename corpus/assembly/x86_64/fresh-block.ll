; expect: valid
; No run has the new block where %p points.
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
define void @f(ptr %p) nounwind {
  store i64 0, ptr %p, align 8
  %block = call ptr @malloc(i64 8)
  %v = load volatile i64, ptr %block, align 8
  ret void
}
