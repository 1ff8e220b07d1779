; expect: invalid
; https://github.com/llvm/llvm-project/pull/95828
; A `<4 x i8>` is loaded as a word under strict alignment.
; The target is from `llc-16 -O2 -mattr=+lse,+strict-align`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p0, ptr %v16) "target-features"="+lse,+strict-align" {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 11
  %v1 = load <4 x i8>, ptr %v0, align 1
  %v4 = extractelement <4 x i8> %v1, i64 0
  %v15 = sext i8 %v4 to i32
  store i32 %v15, ptr %v16, align 4
  ret void
}
