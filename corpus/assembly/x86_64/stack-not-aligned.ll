; expect: invalid abi
; A call needs a stack that is aligned to 16 bytes.
target triple = "x86_64-unknown-linux-gnu"

declare void @g()
define i64 @f(i64 %x) nounwind {
  call void @g()
  ret i64 %x
}
