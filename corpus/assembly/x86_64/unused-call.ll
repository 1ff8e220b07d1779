; expect: valid
; A call that writes nothing may go if its result is unused.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @g() nounwind willreturn memory(read)
define i32 @f(i32 %x) nounwind {
  %v = call i32 @g()
  ret i32 %x
}
