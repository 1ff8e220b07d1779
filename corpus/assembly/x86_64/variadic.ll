; expect: valid
; %al counts the vector registers.
target triple = "x86_64-unknown-linux-gnu"

declare void @g(i32, ...)
define void @f(i32 %n, double %x) nounwind {
  tail call void (i32, ...) @g(i32 %n, double %x)
  ret void
}
