; expect: invalid
; Each may have effects.
declare void @put(i32)

define void @src() {
  call void @put(i32 1)
  call void @put(i32 2)
  ret void
}

define void @tgt() {
  call void @put(i32 2)
  call void @put(i32 1)
  ret void
}
