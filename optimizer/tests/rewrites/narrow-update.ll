target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  store i32 %new, ptr %p, align 2
  ret void
}

define void @same-address(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %new, ptr %next, align 2
  ret void
}

define void @rest-unchanged(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = add i32 %old, 983040
  store i32 %new, ptr %p, align 2
  ret void
}

define void @not-volatile(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  store volatile i32 %new, ptr %p, align 2
  ret void
}

define void @not-atomic(ptr %p) {
  %old = load i32, ptr %p
  %new = or i32 %old, 983040
  store atomic i32 %new, ptr %p seq_cst, align 4
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  store i8 1, ptr %q
  store i32 %new, ptr %p, align 2
  ret void
}

define void @no-sync-between(ptr %p) {
  %old = load i32, ptr %p, align 2
  %new = or i32 %old, 983040
  fence release
  fence acquire
  store i32 %new, ptr %p, align 2
  ret void
}

define void @alignment-holds(ptr %p) {
  %old = load i32, ptr %p, align 4
  %new = or i32 %old, 983040
  store i32 %new, ptr %p, align 4
  ret void
}
