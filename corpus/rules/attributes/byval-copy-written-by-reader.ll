; expect: invalid ub
; The copy belongs to the caller, so a function that only reads may not write it.

define i32 @src(ptr byval(i32) align 4 %p) memory(read) {
  ret i32 4
}

define i32 @tgt(ptr byval(i32) align 4 %p) memory(read) {
  store i32 4, ptr %p
  ret i32 4
}
