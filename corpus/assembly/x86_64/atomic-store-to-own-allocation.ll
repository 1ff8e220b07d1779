; expect: valid
; No other thread can find the allocation, so its atomic store is a plain one.
; The assembly is from `llc-19 -O2`.
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define void @f() {
entry:
  %v0 = call ptr @malloc(i64 0)
  store atomic i32 0, ptr %v0 syncscope("singlethread") monotonic, align 4
  call void @free(ptr %v0)
  ret void
}
