; expect: invalid memory
; FastISel drops an unused call that writes nothing, although it may unwind or never return.
; The assembly is from `llc-22 -O0`.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @g() memory(none)

define void @f() {
  %v = call i32 @g()
  ret void
}
