target triple = "aarch64_be-unknown-linux-gnu"

define void @byte-order(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 2
  store i16 0, ptr %p
  ret void
}
