target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p) {
  %unused = load i32, ptr %p
  ret void
}

define void @not-volatile(ptr %p) {
  %unused = load volatile i32, ptr %p
  ret void
}

define void @not-atomic(ptr %p) {
  %unused = load atomic i32, ptr %p seq_cst, align 4
  ret void
}
