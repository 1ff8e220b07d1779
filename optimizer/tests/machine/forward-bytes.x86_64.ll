target triple = "x86_64-unknown-linux-gnu"

define i16 @fires(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 1
  ret i16 %v2
}

define i16 @not-volatile(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load volatile i16, ptr %at2, align 1
  ret i16 %v2
}

define i16 @covered(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 3
  %v2 = load i16, ptr %at2, align 1
  ret i16 %v2
}

define i16 @no-clobber-between(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  store i8 0, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 1
  ret i16 %v2
}

define i16 @no-sync-between(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  fence seq_cst
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 1
  ret i16 %v2
}
