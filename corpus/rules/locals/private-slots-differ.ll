; expect: valid
; Two live allocas have different addresses.

define i1 @src() {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  %c = icmp eq ptr %a, %b
  ret i1 %c
}

define i1 @tgt() {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  %c = icmp eq ptr %a, %b
  ret i1 false
}
