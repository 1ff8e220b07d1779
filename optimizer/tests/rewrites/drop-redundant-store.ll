target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p) {
  %old = load i32, ptr %p
  store i32 %old, ptr %p
  ret void
}

define void @not-volatile(ptr %p) {
  %old = load i32, ptr %p
  store volatile i32 %old, ptr %p
  ret void
}

define void @not-atomic(ptr %p) {
  %old = load i32, ptr %p
  store atomic i32 %old, ptr %p seq_cst, align 4
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q) {
  %old = load i32, ptr %p
  store i8 1, ptr %q
  store i32 %old, ptr %p
  ret void
}

define void @no-sync-between(ptr %p) {
  %old = load i32, ptr %p
  fence release
  fence acquire
  store i32 %old, ptr %p
  ret void
}

define void @same-address(ptr %p) {
  %old = load i32, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 1
  store i32 %old, ptr %next, align 1
  ret void
}
