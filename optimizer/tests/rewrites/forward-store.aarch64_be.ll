target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}
