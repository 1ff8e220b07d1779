; expect: invalid
; The offsets differ by 2^32.

define void @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4294967296
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret void
}

define void @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4294967296
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  store i8 2, ptr %p, align 1
  ret void
}
