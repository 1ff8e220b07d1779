target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p, ptr %q) {
  %value = load float, ptr %p
  store float %value, ptr %q
  ret void
}

define void @not-volatile(ptr %p, ptr %q) {
  %value = load volatile float, ptr %p
  store float %value, ptr %q
  ret void
}
