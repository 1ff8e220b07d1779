target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define void @fires(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 2
  store i16 0, ptr %p
  ret void
}

define void @not-volatile(ptr %p, i32 %x) {
  store volatile i32 %x, ptr %p, align 2
  store i16 0, ptr %p
  ret void
}

define void @not-atomic(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p seq_cst, align 4
  store i16 0, ptr %p
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p, align 2
  %seen = load i32, ptr %q
  store i16 0, ptr %p
  ret i32 %seen
}

define void @no-exit-between(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 2
  call void @may_exit()
  store i16 0, ptr %p
  ret void
}

define void @no-handover-between(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 2
  fence release
  fence acquire
  store i16 0, ptr %p
  ret void
}

define void @alignment-holds(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 4
  store i16 0, ptr %p
  ret void
}
