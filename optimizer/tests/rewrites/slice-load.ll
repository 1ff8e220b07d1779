target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
  %whole = load i256, ptr %p, align 4
  %first = trunc i256 %whole to i32
  %shifted = lshr i256 %whole, 96
  %second = trunc i256 %shifted to i32
  %difference = sub i32 %first, %second
  ret i32 %difference
}

define i32 @not-volatile(ptr %p) {
  %whole = load volatile i256, ptr %p, align 4
  %first = trunc i256 %whole to i32
  %shifted = lshr i256 %whole, 96
  %second = trunc i256 %shifted to i32
  %difference = sub i32 %first, %second
  ret i32 %difference
}

define i32 @alignment-holds(ptr %p) {
  %whole = load i256, ptr %p, align 16
  %first = trunc i256 %whole to i32
  %shifted = lshr i256 %whole, 96
  %second = trunc i256 %shifted to i32
  %difference = sub i32 %first, %second
  ret i32 %difference
}
