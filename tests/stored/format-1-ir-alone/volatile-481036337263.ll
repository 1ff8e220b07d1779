; expect: invalid volatile
; ldst finding, format 1
; volatile: the source has a volatile store of 4 bytes at A that the target lacks, or has elsewhere
; compiler: --with 'opt-19 -S -O2'
; reduced from: ldst gen --seed 481036337263 --target aarch64 --size 4
; reproduce: ldst check volatile-481036337263.ll

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p0) {
entry:
  store i64 0, ptr %p0, align 8
  store volatile i32 0, ptr %p0, align 4
  ret void
}

define void @tgt(ptr nocapture writeonly %p0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn argmemonly writeonly {
entry:
  store i64 0, ptr %p0, align 8
  ret void
}
