; expect: invalid
; The loaded pointer may be the slot.

define i32 @src(i64 %i, ptr %p) {
  %x = alloca i32, align 4
  %a = alloca [2 x ptr], align 8
  store ptr %x, ptr %a, align 8
  %b = getelementptr i8, ptr %a, i64 8
  store ptr %p, ptr %b, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt(i64 %i, ptr %p) {
  %x = alloca i32, align 4
  %a = alloca [2 x ptr], align 8
  store ptr %x, ptr %a, align 8
  %b = getelementptr i8, ptr %a, i64 8
  store ptr %p, ptr %b, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 1
}
