; expect: invalid value
; Two i16 loads one byte apart are taken for neighbours, and become one reversed i32 load.
; The assembly is from `llc-22 -O2 -global-isel`.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %a = load i16, ptr %p, align 2
  %b = load i16, ptr %q, align 1
  %wide = zext i16 %a to i32
  %high = shl i32 %wide, 16
  %low = zext i16 %b to i32
  %r = or i32 %high, %low
  ret i32 %r
}
