; expect: valid
; One volatile store is made either way.

define void @src(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store volatile i32 1, ptr %p, align 4
  ret void
b:
  store volatile i32 2, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p, i1 %c) {
  %x = select i1 %c, i32 1, i32 2
  store volatile i32 %x, ptr %p, align 4
  ret void
}
