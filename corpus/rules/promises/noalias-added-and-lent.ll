; expect: invalid
; The callee may write through %p what the function writes through %q.
declare void @use(ptr)

define void @src(ptr %p, ptr %q) {
  call void @use(ptr %p)
  store i32 1, ptr %q, align 4
  ret void
}

define void @tgt(ptr noalias %p, ptr %q) {
  call void @use(ptr %p)
  store i32 1, ptr %q, align 4
  ret void
}
