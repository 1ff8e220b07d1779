; expect: valid
; The bits are the same.

define float @src(ptr %p) {
  %v = load atomic float, ptr %p acquire, align 4
  ret float %v
}

define float @tgt(ptr %p) {
  %i = load atomic i32, ptr %p acquire, align 4
  %v = bitcast i32 %i to float
  ret float %v
}
