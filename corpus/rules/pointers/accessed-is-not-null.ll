; expect: valid
; Nothing lives at null.

define i1 @src(ptr %p) {
  store i8 0, ptr %p, align 1
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt(ptr %p) {
  store i8 0, ptr %p, align 1
  %c = icmp eq ptr %p, null
  ret i1 false
}
