; expect: unsupported
; mvn takes only a register.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f() {
  ret i32 -3
}
