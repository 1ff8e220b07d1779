target triple = "x86_64-unknown-linux-gnu"

define i64 @fires(ptr %p, i32 %x, i32 %y) {
  %high = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p
  store i32 %y, ptr %high
  %got = load i64, ptr %p
  ret i64 %got
}

define i64 @not-volatile(ptr %p, i32 %x, i32 %y) {
  %high = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p
  store i32 %y, ptr %high
  %got = load volatile i64, ptr %p
  ret i64 %got
}

define i64 @no-clobber-between(ptr %p, ptr %q, i32 %x, i32 %y) {
  %high = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p
  store i32 %y, ptr %high
  store i8 1, ptr %q
  %got = load i64, ptr %p
  ret i64 %got
}

define i64 @no-sync-between(ptr %p, i32 %x, i32 %y) {
  %high = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p
  store i32 %y, ptr %high
  fence release
  fence acquire
  %got = load i64, ptr %p
  ret i64 %got
}

define ptr @keeps-provenance(ptr %p, ptr %q) {
  %high = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p
  %second = load i32, ptr %high
  %got = load ptr, ptr %p
  %sum = add i32 %first, %second
  store i32 %sum, ptr %q
  ret ptr %got
}

define i32 @no-poison-spread(ptr %p, ptr %q, i8 %b) {
  %old = load i32, ptr %p
  store i8 %b, ptr %p
  %new = load i32, ptr %p
  store i32 %old, ptr %q
  ret i32 %new
}
