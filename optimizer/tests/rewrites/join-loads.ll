target triple = "x86_64-unknown-linux-gnu"

define i16 @fires(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p, align 2
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @fires-swapped(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p, align 2
  %high = load i8, ptr %next
  %first = zext i8 %high to i16
  %wide = zext i8 %low to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @no-gap(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 2
  %low = load i8, ptr %p, align 2
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @not-volatile(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load volatile i8, ptr %p, align 2
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @no-clobber-between(ptr %p, ptr %q) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p, align 2
  store i8 1, ptr %q
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @no-sync-between(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p, align 2
  fence release
  fence acquire
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}

define i16 @alignment-holds(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}
