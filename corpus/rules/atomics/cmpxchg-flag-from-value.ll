; expect: valid
; A strong exchange succeeds exactly when the values are equal.

define i1 @src(ptr %p, i32 noundef %x) {
  %r = cmpxchg ptr %p, i32 %x, i32 1 seq_cst seq_cst, align 4
  %o = extractvalue { i32, i1 } %r, 0
  %c = icmp eq i32 %o, %x
  ret i1 %c
}

define i1 @tgt(ptr %p, i32 noundef %x) {
  %r = cmpxchg ptr %p, i32 %x, i32 1 seq_cst seq_cst, align 4
  %c = extractvalue { i32, i1 } %r, 1
  ret i1 %c
}
