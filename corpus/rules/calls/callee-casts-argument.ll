; expect: invalid
; The callee gets a float in place of an integer.
declare void @put(i32)

define void @src(i32 %x) {
  call void @put(i32 %x)
  ret void
}

define void @tgt(i32 %x) {
  %f = bitcast i32 %x to float
  call void @put(float %f)
  ret void
}
