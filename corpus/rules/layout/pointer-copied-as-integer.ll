; expect: invalid
; An integer does not carry provenance.

define void @src(ptr %p, ptr %q) {
  %v = load ptr, ptr %p, align 8
  store ptr %v, ptr %q, align 8
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load i64, ptr %p, align 8
  store i64 %v, ptr %q, align 8
  ret void
}
