; expect: valid
; The byte may be that of the word just read.
define i8 @src(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  %b = load atomic i8, ptr %p unordered, align 1
  ret i8 %b
}

define i8 @tgt(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  %b = trunc i32 %v to i8
  ret i8 %b
}
