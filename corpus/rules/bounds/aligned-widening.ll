; expect: invalid
; Alignment does not make the other bytes part of the object.

define i8 @src(ptr %p) {
  %v = load i8, ptr %p, align 4
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %w = load <4 x i8>, ptr %p, align 4
  %v = extractelement <4 x i8> %w, i32 0
  ret i8 %v
}
