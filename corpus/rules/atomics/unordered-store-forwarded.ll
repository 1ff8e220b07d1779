; expect: valid
; A plain load may read the store before it.

define i32 @src(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  %v = load i32, ptr %p, align 4
  ret i32 1
}
