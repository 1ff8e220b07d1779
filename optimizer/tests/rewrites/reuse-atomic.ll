target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
  %first = load atomic i32, ptr %p acquire, align 4
  %second = load atomic i32, ptr %p monotonic, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @fires-on-store(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p release, align 4
  %got = load atomic i32, ptr %p monotonic, align 4
  ret i32 %got
}

define i32 @not-volatile(ptr %p) {
  %first = load atomic i32, ptr %p acquire, align 4
  %second = load atomic volatile i32, ptr %p monotonic, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @ordering-kept(ptr %p) {
  %first = load atomic i32, ptr %p monotonic, align 4
  %second = load atomic i32, ptr %p acquire, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-atomic-between(ptr %p) {
  %first = load atomic i32, ptr %p acquire, align 4
  fence acquire
  %second = load atomic i32, ptr %p monotonic, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-clobber-between(ptr %p, ptr %q) {
  %first = load atomic i32, ptr %p acquire, align 4
  store i8 1, ptr %q
  %second = load atomic i32, ptr %p monotonic, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}
