; expect: valid
; Two halves make the whole.

define void @src(ptr %p, i128 noundef %x) {
  store i128 %x, ptr %p, align 8
  ret void
}

define void @tgt(ptr %p, i128 noundef %x) {
  %l = trunc i128 %x to i64
  %s = lshr i128 %x, 64
  %h = trunc i128 %s to i64
  %q = getelementptr inbounds i8, ptr %p, i64 8
  store i64 %h, ptr %q, align 8
  store i64 %l, ptr %p, align 8
  ret void
}
