target triple = "x86_64-unknown-linux-gnu"

define i8 @fires(ptr %p) {
  %v1 = load i8, ptr %p, align 1
  ret i8 %v1
}

define void @fires-on-a-move(i32 %x, i8 %b, ptr %p) {
  %rest = and i32 %x, -256
  %low = zext i8 %b to i32
  %joined = or i32 %rest, %low
  %sum = add i32 %joined, 1
  %r = trunc i32 %sum to i8
  store i8 %r, ptr %p, align 1
  ret void
}

define i32 @upper-bits-dead(i32 %x, i8 %b) {
  %rest = and i32 %x, -256
  %low = zext i8 %b to i32
  %joined = or i32 %rest, %low
  ret i32 %joined
}
