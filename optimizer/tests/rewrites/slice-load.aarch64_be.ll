target triple = "aarch64_be-unknown-linux-gnu"

define i32 @byte-order(ptr %p) {
  %whole = load i256, ptr %p, align 4
  %first = trunc i256 %whole to i32
  %shifted = lshr i256 %whole, 96
  %second = trunc i256 %shifted to i32
  %difference = sub i32 %first, %second
  ret i32 %difference
}
