target triple = "x86_64-unknown-linux-gnu"

define void @fires() {
  fence acquire
  fence acq_rel
  ret void
}

define void @ordering-kept() {
  fence acquire
  fence release
  ret void
}

define i32 @no-atomic-between(ptr %p) {
  fence acquire
  %got = load atomic i32, ptr %p monotonic, align 4
  fence acquire
  ret i32 %got
}
