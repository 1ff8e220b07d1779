; Reads parts of a stored word where the high byte comes first.

target triple = "aarch64_be-unknown-linux-gnu"

define i16 @parts(ptr %p, i32 noundef %word) {
  store i32 %word, ptr %p, align 4
  %second = getelementptr inbounds i8, ptr %p, i64 1
  %byte = load i8, ptr %second, align 1
  %third = getelementptr inbounds i8, ptr %p, i64 2
  %half = load i16, ptr %third, align 2
  %wide = zext i8 %byte to i16
  %sum = add i16 %half, %wide
  ret i16 %sum
}
