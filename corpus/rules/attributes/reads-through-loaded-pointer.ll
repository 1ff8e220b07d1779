; expect: invalid
; The second load is not based on a parameter.

define i32 @src(ptr %p) {
  %q = load ptr, ptr %p, align 8
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) memory(argmem: read) {
  %q = load ptr, ptr %p, align 8
  %v = load i32, ptr %q, align 4
  ret i32 %v
}
