target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
  %first = load i32, ptr %p
  %second = load i32, ptr %p
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i8 @fires-on-part(ptr %p, ptr %q) {
  %whole = load i32, ptr %p, !noundef !0
  %low = load i8, ptr %p
  store i32 %whole, ptr %q
  ret i8 %low
}

define i32 @not-volatile(ptr %p) {
  %first = load i32, ptr %p
  %second = load volatile i32, ptr %p
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @not-atomic(ptr %p) {
  %first = load i32, ptr %p
  %second = load atomic i32, ptr %p seq_cst, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-clobber-between(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  store i8 1, ptr %q
  %second = load i32, ptr %p
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-acquire-between(ptr %p) {
  %first = load i32, ptr %p
  fence acquire
  %second = load i32, ptr %p
  %sum = add i32 %first, %second
  ret i32 %sum
}

define ptr @keeps-provenance(ptr %p, ptr %q) {
  %first = load i64, ptr %p
  %second = load ptr, ptr %p
  store i64 %first, ptr %q
  ret ptr %second
}

define i8 @no-poison-spread(ptr %p, ptr %q) {
  %whole = load i32, ptr %p
  %low = load i8, ptr %p
  store i32 %whole, ptr %q
  ret i8 %low
}

define i32 @metadata-holds(ptr %p, ptr %q) {
  %first = load i32, ptr %p, !range !1
  %second = load i32, ptr %p
  store i32 %first, ptr %q
  ret i32 %second
}

!0 = !{}
!1 = !{i32 0, i32 10}
