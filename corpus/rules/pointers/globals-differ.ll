; expect: valid
; Two objects have different addresses.
@a = global i32 0
@b = global i32 0

define i1 @src() {
  %c = icmp eq ptr @a, @b
  ret i1 %c
}

define i1 @tgt() {
  %c = icmp eq ptr @a, @b
  ret i1 false
}
