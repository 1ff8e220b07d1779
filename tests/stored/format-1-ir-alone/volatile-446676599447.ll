; ldst finding, format 1
; volatile: the source has a volatile load of 2 bytes at A that the target lacks, or has elsewhere
; compiler: --with 'llc-19 -O2'
; reduced from: ldst gen --seed 446676599447 --target x86_64 --size 4
; reproduce: ldst check volatile-446676599447.ll --with 'llc-19 -O2'

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %v6) {
entry:
  %v7 = load volatile i16, ptr %v6, align 2
  %v8 = or i16 %v7, -256
  store i16 %v8, ptr %v6, align 2
  ret void
}
