target triple = "riscv64-unknown-linux-gnu"

define void @fires(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}

define void @not-volatile(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store volatile i16 %x2, ptr %at2, align 2
  ret void
}

define void @not-atomic(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store atomic i16 %x2, ptr %at2 release, align 2
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  store i8 0, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}

define void @no-sync-between(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  fence seq_cst
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}

define i8 @no-read-between(ptr %p, ptr %q, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 4
  %seen = load i8, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret i8 %seen
}

define void @alignment-holds(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 2
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}

define void @no-gap(ptr %p, i8 %x1, i8 %x2) {
  store i8 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 3
  store i8 %x2, ptr %at2, align 1
  ret void
}

define i8 @fires-upward(ptr %p, i16 %x1, i16 %y) {
  store i16 %x1, ptr %p, align 4
  %seen = load i8, ptr %p, align 1
  %x2 = add i16 %y, 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret i8 %seen
}
