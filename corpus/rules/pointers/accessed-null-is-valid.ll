; expect: invalid
; In this function something may live at null.

define i1 @src(ptr %p) null_pointer_is_valid {
  store i8 0, ptr %p, align 1
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt(ptr %p) null_pointer_is_valid {
  store i8 0, ptr %p, align 1
  %c = icmp eq ptr %p, null
  ret i1 false
}
