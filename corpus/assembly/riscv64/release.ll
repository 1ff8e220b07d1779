; expect: valid
; The fence keeps all earlier accesses before the store.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) "target-features"="+a" {
  store atomic i32 0, ptr %p release, align 4
  ret void
}
