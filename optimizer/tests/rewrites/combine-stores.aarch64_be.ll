target triple = "aarch64_be-unknown-linux-gnu"

define void @fires-on-big-endian(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 1, ptr %p, align 8
  store i32 2, ptr %next
  ret void
}
