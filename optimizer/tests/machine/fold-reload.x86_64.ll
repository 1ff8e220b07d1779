target triple = "x86_64-unknown-linux-gnu"

declare i64 @other()

define i64 @fires(ptr %p) {
  %v0 = load volatile i64, ptr %p, align 8
  %v1 = load volatile i64, ptr %p, align 8
  %v2 = load volatile i64, ptr %p, align 8
  %v3 = load volatile i64, ptr %p, align 8
  %v4 = load volatile i64, ptr %p, align 8
  %v5 = load volatile i64, ptr %p, align 8
  %v6 = load volatile i64, ptr %p, align 8
  %s7 = call i64 @other()
  %s6 = sub i64 %s7, %v6
  %s5 = sub i64 %s6, %v5
  %s4 = sub i64 %s5, %v4
  %s3 = sub i64 %s4, %v3
  %s2 = sub i64 %s3, %v2
  %s1 = sub i64 %s2, %v1
  %s0 = sub i64 %s1, %v0
  ret i64 %s0
}
