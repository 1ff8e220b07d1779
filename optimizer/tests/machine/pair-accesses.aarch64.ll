target triple = "aarch64-unknown-linux-gnu"

define i64 @fires(ptr %p) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 8
  %v1 = load i64, ptr %at1, align 8
  %v2 = load i64, ptr %p, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define void @fires-on-stores(ptr %p, i32 %x1, i32 %x2) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 4
  store i32 %x1, ptr %at1, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  store i32 %x2, ptr %at2, align 4
  ret void
}

define i64 @no-gap(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  %at2 = getelementptr inbounds i8, ptr %p, i32 16
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define i64 @not-atomic(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  %v2 = load atomic i64, ptr %at2 acquire, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define i64 @no-clobber-between(ptr %p, ptr %q) {
  %v1 = load i64, ptr %p, align 8
  store i8 0, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define i64 @no-sync-between(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  fence seq_cst
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define i8 @no-read-between(ptr %p, ptr %q, i64 %x1, i64 %x2) {
  store i64 %x1, ptr %p, align 8
  %seen = load i8, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  store i64 %x2, ptr %at2, align 8
  ret i8 %seen
}
