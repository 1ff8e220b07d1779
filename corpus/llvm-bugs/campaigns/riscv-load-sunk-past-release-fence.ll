; expect: invalid
; A load sinks below a release fence, on other targets too.
; The target is from `llc-22 -O2 -mattr=+m,+a`.
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i16 @f(i1 %x1, ptr %0) "target-features"="+m,+a" {
entry:
  fence acquire
  %v4 = load i16, ptr %0, align 2
  fence release
  br i1 %x1, label %b1, label %b2

b1:
  ret i16 %v4

b2:
  ret i16 0
}
