target triple = "riscv64-unknown-linux-gnu"

define i16 @fires(ptr %p) {
  %v1 = load i16, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}

define i8 @fires-over-a-gap(ptr %p) {
  %v1 = load i8, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 3
  %v2 = load i8, ptr %at2, align 1
  %r = sub i8 %v1, %v2
  ret i8 %r
}

define i16 @not-volatile(ptr %p) {
  %v1 = load i16, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load volatile i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}

define i16 @not-atomic(ptr %p) {
  %v1 = load i16, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load atomic i16, ptr %at2 acquire, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}

define i16 @no-clobber-between(ptr %p, ptr %q) {
  %v1 = load i16, ptr %p, align 4
  store i8 0, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}

define i16 @no-sync-between(ptr %p) {
  %v1 = load i16, ptr %p, align 4
  fence seq_cst
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}

define i16 @alignment-holds(ptr %p) {
  %v1 = load i16, ptr %p, align 2
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}
