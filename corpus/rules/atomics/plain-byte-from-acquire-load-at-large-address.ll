; expect: never-invalid
; The byte is that of the word just read, wherever the word lies.
!0 = !{i32 0, i32 16}

define i32 @src(ptr %p, ptr %q, ptr %r, ptr %o) {
  %a = load i32, ptr %p, !range !0
  store i32 %a, ptr %r
  %b = load i32, ptr %p
  %v = load atomic i32, ptr %q acquire, align 4
  %g = getelementptr i8, ptr %q, i64 2
  %c = load i8, ptr %g
  store i8 %c, ptr %o
  ret i32 %b
}

define i32 @tgt(ptr %p, ptr %q, ptr %r, ptr %o) {
  %a = load i32, ptr %p
  store i32 %a, ptr %r
  %v = load atomic i32, ptr %q acquire, align 4
  %s = lshr i32 %v, 16
  %c = trunc i32 %s to i8
  store i8 %c, ptr %o
  ret i32 %a
}
