; expect: invalid race
; A plain store rises above an acquire load to pair with an earlier one.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i32 %x) {
  %first = getelementptr i8, ptr %p, i64 28
  %flag = getelementptr inbounds i8, ptr %p, i64 4
  %second = getelementptr i8, ptr %p, i64 24
  store i32 %x, ptr %first, align 4
  %seen = load atomic i32, ptr %flag acquire, align 4
  store i32 %x, ptr %second, align 8
  ret void
}
