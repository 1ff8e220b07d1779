; expect: invalid aliasing
; Found by ldst; no report is known.
; The masked load becomes a plain one. Its first lane may then read bytes that the store writes through another
; pointer, which `noalias` makes undefined.
; @tgt is the output of `opt-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr noalias dereferenceable(16) %p0, <2 x i64> %x1, ptr %v9) local_unnamed_addr #0 {
entry:
  %v7 = call <2 x i64> @llvm.masked.load.v2i64.p0(ptr align 4 %p0, <2 x i1> <i1 false, i1 true>, <2 x i64> %x1)
  store <2 x i64> %v7, ptr %v9, align 8
  ret void
}

define void @tgt(ptr noalias readonly captures(none) dereferenceable(16) %p0, <2 x i64> %x1, ptr writeonly captures(none) initializes((0, 16)) %v9) local_unnamed_addr #1 {
entry:
  %unmaskedload = load <2 x i64>, ptr %p0, align 4
  %v7 = shufflevector <2 x i64> %x1, <2 x i64> %unmaskedload, <2 x i32> <i32 0, i32 3>
  store <2 x i64> %v7, ptr %v9, align 8
  ret void
}

declare <2 x i64> @llvm.masked.load.v2i64.p0(ptr captures(none), <2 x i1>, <2 x i64>) #2

attributes #0 = { noinline optnone }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
