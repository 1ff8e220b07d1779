; expect: valid
; The loaded pointer is promised to have 8 bytes.

define void @src(ptr %p) {
  %q = load ptr, ptr %p, align 8, !dereferenceable !32
  ret void
}

define void @tgt(ptr %p) {
  %q = load ptr, ptr %p, align 8, !dereferenceable !32
  %v = load i64, ptr %q, align 1
  ret void
}

!32 = !{i64 8}
