; expect: invalid
; This is the little-endian constant.
target datalayout = "E"

define void @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret void
}

define void @tgt(ptr %p) {
  store i16 513, ptr %p, align 1
  ret void
}
