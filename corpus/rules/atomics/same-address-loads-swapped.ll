; expect: invalid
; The pointers may be equal, and loads of one location are coherent.

define i32 @src(ptr %p, ptr %q) {
  %a = load atomic i32, ptr %p monotonic, align 4
  %b = load atomic i32, ptr %q monotonic, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}

define i32 @tgt(ptr %p, ptr %q) {
  %b = load atomic i32, ptr %q monotonic, align 4
  %a = load atomic i32, ptr %p monotonic, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}
