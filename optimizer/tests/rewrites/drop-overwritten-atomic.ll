target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  store atomic i32 2, ptr %p release, align 4
  ret void
}

define void @not-volatile(ptr %p) {
  store atomic volatile i32 1, ptr %p monotonic, align 4
  store atomic i32 2, ptr %p release, align 4
  ret void
}

define void @ordering-kept(ptr %p) {
  store atomic i32 1, ptr %p release, align 4
  store atomic i32 2, ptr %p monotonic, align 4
  ret void
}

define void @no-atomic-between(ptr %p, ptr %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  store atomic i32 1, ptr %q release, align 4
  store atomic i32 2, ptr %p release, align 4
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  %seen = load i32, ptr %q
  store atomic i32 2, ptr %p release, align 4
  ret i32 %seen
}
