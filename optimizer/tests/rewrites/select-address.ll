target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p, ptr %r, i1 noundef %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @not-undef(ptr %p, ptr %r, i1 %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @not-volatile(ptr %p, ptr %r, i1 noundef %c) {
  %first = load volatile i32, ptr %p
  %second = load i32, ptr %r
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @no-clobber-between(ptr %p, ptr %q, ptr %r, i1 noundef %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r
  store i8 1, ptr %q
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @no-sync-between(ptr %p, ptr %r, i1 noundef %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r
  fence release
  fence acquire
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @alignment-holds(ptr %p, ptr %r, i1 noundef %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r, align 1
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

define i32 @metadata-holds(ptr %p, ptr %r, i1 noundef %c) {
  %first = load i32, ptr %p
  %second = load i32, ptr %r, !range !1
  %chosen = select i1 %c, i32 %first, i32 %second
  ret i32 %chosen
}

!1 = !{i32 0, i32 10}
