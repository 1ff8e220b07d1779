; expect: invalid
; https://github.com/llvm/llvm-project/pull/183402
; `sext(i + 1)` becomes `sext(i) + 1` although the sum may wrap.
; The target is from `opt-22 -S -passes=separate-const-offset-from-gep`.
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @src(ptr %p0, i8 %i1) {
entry:
  %v0 = add i8 %i1, 1
  %v1 = sext i8 %v0 to i64
  %v2 = getelementptr inbounds i8, ptr %p0, i64 %v1
  store i8 0, ptr %v2, align 1
  %v5 = sext i8 %i1 to i64
  %v6 = getelementptr i8, ptr %p0, i64 %v5
  store float 0.000000e+00, ptr %v6, align 1
  ret void
}

define void @tgt(ptr %p0, i8 %i1) {
entry:
  %0 = sext i8 %i1 to i64
  %1 = getelementptr i8, ptr %p0, i64 %0
  %v22 = getelementptr i8, ptr %1, i64 1
  store i8 0, ptr %v22, align 1
  %v5 = sext i8 %i1 to i64
  %v6 = getelementptr i8, ptr %p0, i64 %v5
  store float 0.000000e+00, ptr %v6, align 1
  ret void
}
