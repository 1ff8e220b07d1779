; expect: invalid
; Another thread may own the next two bytes.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) {
  store i16 %x, ptr %p, align 4
  ret void
}
