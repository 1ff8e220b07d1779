; expect: valid
; The first call may be left out.
; The assembly is from `llc-22 -O2`.
target triple = "riscv64-unknown-linux-gnu"

declare i32 @g(ptr) nounwind willreturn memory(read)

define i32 @f(ptr %p) nounwind "target-features"="+m,+a" {
  %a = call i32 @g(ptr %p)
  store i32 1, ptr %p
  %b = call i32 @g(ptr %p)
  ret i32 %b
}
