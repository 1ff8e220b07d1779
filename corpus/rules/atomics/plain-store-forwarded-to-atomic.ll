; expect: valid
; A racing write would be undefined.

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  %v = load atomic i32, ptr %p unordered, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4
  ret i32 1
}
