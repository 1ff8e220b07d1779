; expect: invalid
; The parameters may be neighbours in one object.

define i1 @src(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %e = getelementptr i8, ptr %p, i64 1
  %c = icmp eq ptr %e, %q
  ret i1 %c
}

define i1 @tgt(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %e = getelementptr i8, ptr %p, i64 1
  %c = icmp eq ptr %e, %q
  ret i1 false
}
