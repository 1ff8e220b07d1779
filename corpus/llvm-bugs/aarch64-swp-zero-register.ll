; expect: invalid
; https://github.com/llvm/llvm-project/issues/68428
; An exchange whose result is unused targets wzr, so the acquire fence no longer orders it.
; Another thread writes 1 to %payload, issues a release fence and writes %flag, and this exchange then overwrites that
; flag value. The IR must return 1, but dmb ishld does not order a swp into wzr, so the load may return the old payload.
; The assembly is from `llc-16 -mtriple=aarch64-unknown-linux-gnu -mattr=+lse -O2`.
target triple = "aarch64-unknown-linux-gnu"

define i32 @take_over(ptr %flag, ptr %payload) "target-features"="+lse" {
  %unused = atomicrmw xchg ptr %flag, i32 5 monotonic, align 4
  fence acquire
  %v = load atomic i32, ptr %payload monotonic, align 4
  ret i32 %v
}
