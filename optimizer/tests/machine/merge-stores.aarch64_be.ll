target triple = "aarch64_be-unknown-linux-gnu"

define void @byte-order(ptr %p, i16 %x1, i16 %x2) {
  store i16 %x1, ptr %p, align 2
  %at2 = getelementptr inbounds i8, ptr %p, i32 2
  store i16 %x2, ptr %at2, align 2
  ret void
}
