target triple = "riscv64-unknown-linux-gnu"

define i64 @fires(ptr %p) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 4096
  %v1 = load i64, ptr %at1, align 8
  %at2 = getelementptr inbounds i8, ptr %p, i32 4112
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}

define i64 @offset-fits(ptr %p) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 4096
  %v1 = load i64, ptr %at1, align 8
  %at2 = getelementptr inbounds i8, ptr %p, i32 8200
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}
