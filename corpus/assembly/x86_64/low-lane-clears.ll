; expect: invalid value
; movsd from memory clears it.
target triple = "x86_64-unknown-linux-gnu"

define <2 x double> @f(ptr %p, <2 x double> %a) {
  %v = load double, ptr %p, align 8
  %r = insertelement <2 x double> %a, double %v, i32 0
  ret <2 x double> %r
}
