; expect: valid
; The address comes back in %rax.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr sret(i64) %s, i64 %x) {
  store i64 %x, ptr %s, align 8
  ret void
}
