target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p) {
  store i32 poison, ptr %p
  ret void
}

define void @only-poison(ptr %p) {
  store i32 undef, ptr %p
  ret void
}

define void @not-volatile(ptr %p) {
  store volatile i32 poison, ptr %p
  ret void
}

define void @not-atomic(ptr %p) {
  store atomic i32 poison, ptr %p seq_cst, align 4
  ret void
}
