target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store i32 %new, ptr %p, align 1
  ret void
}

define void @same-address(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %new, ptr %next, align 1
  ret void
}

define void @rest-unchanged(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65536
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store i32 %new, ptr %p, align 1
  ret void
}

define void @not-volatile(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store volatile i32 %new, ptr %p, align 1
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store i8 1, ptr %q
  store i32 %new, ptr %p, align 1
  ret void
}

define void @no-sync-between(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  fence release
  fence acquire
  store i32 %new, ptr %p, align 1
  ret void
}

define void @alignment-holds(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 4
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store i32 %new, ptr %p, align 4
  ret void
}
