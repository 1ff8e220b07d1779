; expect: invalid volatile
; A volatile load is folded into a cmov, which then becomes a branch around the load.
; The assembly is from `llc-22 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr %p, i64 %x, i32 %c) {
  %v = load volatile i64, ptr %p, align 8
  %small = icmp slt i32 %c, 5
  %r = select i1 %small, i64 %x, i64 %v
  ret i64 %r
}
