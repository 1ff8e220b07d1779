target triple = "aarch64_be-unknown-linux-gnu"

define void @byte-order(ptr %p, i8 %b) {
  %old = load i32, ptr %p, align 1
  %rest = and i32 %old, -65281
  %wide = zext i8 %b to i32
  %field = shl i32 %wide, 8
  %new = or i32 %rest, %field
  store i32 %new, ptr %p, align 1
  ret void
}
