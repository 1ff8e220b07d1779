; expect: unsupported
; C has no order with the number 7, so nothing says that this store releases.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) {
  store atomic i32 0, ptr %p release, align 4
  ret void
}
