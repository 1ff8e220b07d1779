; expect: invalid
; The callee finds the pointer in the slot.
declare void @use(ptr)

define void @src(ptr %p) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  call void @use(ptr nocapture %a)
  ret void
}

define void @tgt(ptr nocapture %p) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  call void @use(ptr nocapture %a)
  ret void
}
