; expect: valid
; The assembly is from `llc-22 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define i1 @has_mode(ptr %bits) {
  %all = load i67, ptr %bits, align 8
  %mode = and i67 %all, 60
  %set = icmp ne i67 %mode, 0
  ret i1 %set
}
