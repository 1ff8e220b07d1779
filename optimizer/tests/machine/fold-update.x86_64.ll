target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p, ptr %q) {
  %v1 = load i16, ptr %p, align 2
  %x2 = xor i16 %v1, 5
  store i16 %x2, ptr %p, align 2
  ret void
}

define void @same-address(ptr %p, ptr %q) {
  %v1 = load i16, ptr %p, align 2
  %x2 = xor i16 %v1, 5
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q) {
  %v1 = load i16, ptr %p, align 2
  store i8 0, ptr %q, align 1
  %x2 = xor i16 %v1, 5
  store i16 %x2, ptr %p, align 2
  ret void
}

define void @no-sync-between(ptr %p, ptr %q) {
  %v1 = load i16, ptr %p, align 2
  fence seq_cst
  %x2 = xor i16 %v1, 5
  store i16 %x2, ptr %p, align 2
  ret void
}
