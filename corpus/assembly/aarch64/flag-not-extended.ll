; expect: invalid abi
; An i1 is returned as a whole byte.
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i8 %x) {
  %v = trunc i8 %x to i1
  ret i1 %v
}
