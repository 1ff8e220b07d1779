; expect: invalid ordering
; Earlier loads may pass.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) "target-features"="+a" {
  store atomic i32 0, ptr %p release, align 4
  ret void
}
