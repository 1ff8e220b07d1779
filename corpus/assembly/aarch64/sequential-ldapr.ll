; expect: invalid ordering
; ldapr does not wait for an earlier stlr.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p, ptr %q) {
  store atomic i32 1, ptr %p seq_cst, align 4
  %v = load atomic i32, ptr %q seq_cst, align 4
  ret i32 %v
}
