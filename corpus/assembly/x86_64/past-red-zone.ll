; expect: invalid bounds
; A signal may overwrite anything below that.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i64 %x) {
  ret i64 %x
}
