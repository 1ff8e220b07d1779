target triple = "aarch64_be-unknown-linux-gnu"

define void @byte-order(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  store i32 %new, ptr %p, align 2
  ret void
}
