; expect: valid
; One indivisible update.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  %v = atomicrmw add ptr %p, i32 1 monotonic, align 4
  ret void
}
