target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p, ptr %q, i32 %y) {
  %v1 = load i32, ptr %p, align 1
  %r = add i32 %v1, %y
  ret i32 %r
}

define i8 @same-width(ptr %p, ptr %q, i8 %y) {
  %v1 = load i8, ptr %p, align 1
  %r = add i8 %v1, %y
  ret i8 %r
}

define i32 @no-clobber-between(ptr %p, ptr %q, i32 %y) {
  %v1 = load i32, ptr %p, align 1
  store i8 0, ptr %q, align 1
  %r = add i32 %v1, %y
  ret i32 %r
}

define i32 @no-sync-between(ptr %p, ptr %q, i32 %y) {
  %v1 = load i32, ptr %p, align 1
  fence seq_cst
  %r = add i32 %v1, %y
  ret i32 %r
}
