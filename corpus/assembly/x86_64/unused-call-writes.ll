; expect: invalid memory
; A call that may write must stay.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @g() nounwind willreturn
define i32 @f(i32 %x) nounwind {
  %v = call i32 @g()
  ret i32 %x
}
