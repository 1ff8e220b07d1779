; expect: valid
; %rbx survives the call.
target triple = "x86_64-unknown-linux-gnu"

declare void @g()
define i64 @f(i64 %x) nounwind {
  call void @g()
  ret i64 %x
}
