target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 1
  %low = load i8, ptr %p, align 2
  %high = load i8, ptr %next
  %first = zext i8 %low to i16
  %wide = zext i8 %high to i16
  %second = shl i16 %wide, 8
  %whole = or i16 %first, %second
  ret i16 %whole
}
