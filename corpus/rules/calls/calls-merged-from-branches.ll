; expect: valid
; One call is made either way.
declare void @put(i32)

define void @src(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @put(i32 1)
  ret void
b:
  call void @put(i32 2)
  ret void
}

define void @tgt(i1 %c) {
  %x = select i1 %c, i32 1, i32 2
  call void @put(i32 %x)
  ret void
}
