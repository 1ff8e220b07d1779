; expect: invalid
; https://github.com/llvm/llvm-project/pull/87646
; A bit test of an odd-width big-endian integer reads the wrong byte.
; An i67 holding 4 occupies nine bytes, with the 4 in byte 8, so the IR returns true. The assembly tests byte 7 and
; returns false.
; The assembly is from `llc-16 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define i1 @has_mode(ptr %bits) {
  %all = load i67, ptr %bits, align 8
  %mode = and i67 %all, 60
  %set = icmp ne i67 %mode, 0
  ret i1 %set
}
