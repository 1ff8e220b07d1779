target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p) {
  %v1 = load i16, ptr %p, align 2
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 2
  %r = sub i16 %v1, %v2
  ret i16 %r
}
