; expect: invalid ordering
; Nothing releases the store to %q.
target triple = "amdgcn-amd-amdhsa"
define i32 @src(ptr %p,ptr %q) {
  store i32 1, ptr %q
  fence release
  fence acquire
  store atomic i32 1, ptr %p monotonic, align 4
  ret i32 0
}
define i32 @tgt(ptr %p,ptr %q) {
  store i32 1, ptr %q
  fence acquire
  store atomic i32 1, ptr %p monotonic, align 4
  ret i32 0
}
