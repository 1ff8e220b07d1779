; expect: valid
; An 8-byte store does not fit in a 4-byte object.
@a = global i32 0

define i32 @src(ptr %p) {
  store i32 1, ptr @a, align 4
  store i64 2, ptr %p, align 1
  %v = load i32, ptr @a, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr @a, align 4
  store i64 2, ptr %p, align 1
  %v = load i32, ptr @a, align 4
  ret i32 1
}
