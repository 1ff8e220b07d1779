; expect: invalid
; One global may start where the other ends.
@a = global i32 0
@b = global i32 0

define i1 @src() {
  %e = getelementptr i8, ptr @a, i64 4
  %c = icmp eq ptr %e, @b
  ret i1 %c
}

define i1 @tgt() {
  %e = getelementptr i8, ptr @a, i64 4
  %c = icmp eq ptr %e, @b
  ret i1 false
}
