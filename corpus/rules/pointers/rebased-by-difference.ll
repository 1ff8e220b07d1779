; expect: invalid
; The address is that of %q, but the provenance is that of %p.

define i8 @src(ptr noundef %p, ptr noundef %q) {
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  %r = getelementptr i8, ptr %p, i64 %d
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr noundef %p, ptr noundef %q) {
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  %r = getelementptr i8, ptr %p, i64 %d
  %v = load i8, ptr %r, align 1
  ret i8 %v
}
