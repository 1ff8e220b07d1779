; expect: valid
; The padding of a stored struct is undef, and may be zero.

define void @src(ptr %p) {
  store { i8, i32 } { i8 1, i32 2 }, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p, align 4
  store i32 2, ptr %q, align 4
  ret void
}
