target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p, ptr %q, i32 %x1) {
  store i32 %x1, ptr %p, align 4
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  %v2 = load i16, ptr %at2, align 1
  ret i16 %v2
}
