; expect: invalid volatile
; Two volatile stores become one instruction.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i32 %x) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  store volatile i32 %x, ptr %p, align 4
  store volatile i32 %x, ptr %q, align 4
  ret void
}
