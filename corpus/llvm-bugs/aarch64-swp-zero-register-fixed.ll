; expect: valid
; The assembly is from `llc-22 -mtriple=aarch64-unknown-linux-gnu -mattr=+lse -O2`.
target triple = "aarch64-unknown-linux-gnu"

define i32 @take_over(ptr %flag, ptr %payload) "target-features"="+lse" {
  %unused = atomicrmw xchg ptr %flag, i32 5 monotonic, align 4
  fence acquire
  %v = load atomic i32, ptr %payload monotonic, align 4
  ret i32 %v
}
