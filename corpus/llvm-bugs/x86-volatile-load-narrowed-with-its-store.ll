; expect: invalid volatile
; A load, an or and a store are narrowed to the bytes that change, although the load is volatile.
; The assembly is from `llc-22 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  %v = load volatile i64, ptr %p, align 8
  %w = or i64 %v, -281474976710656
  store i64 %w, ptr %p, align 8
  ret void
}
