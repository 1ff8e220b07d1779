; expect: invalid
; https://github.com/llvm/llvm-project/issues/64188
; LICM sinks a store to fresh heap memory below a call that may be a release fence.
; Take %n = 1, let @signal_step be a release fence, and let the caller publish the result with a monotonic store: a
; thread that acquires the pointer must read 0 from it in the source. In the output the store comes after the fence,
; so that read races and yields undef.
; @tgt is the output of `opt-22 -aa-pipeline=basic-aa '-passes=loop-mssa(licm)'`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare noalias ptr @malloc(i64) nounwind
declare void @signal_step() nounwind willreturn

define ptr @src(i8 %n) {
entry:
  %obj = call ptr @malloc(i64 2)
  br label %loop
loop:
  %k = phi i8 [ 0, %entry ], [ %k1, %loop ]
  store i8 %k, ptr %obj, align 1
  call void @signal_step()
  %k1 = add i8 %k, 1
  %more = icmp ult i8 %k1, %n
  br i1 %more, label %loop, label %out
out:
  ret ptr %obj
}

define ptr @tgt(i8 %n) {
entry:
  %obj = call ptr @malloc(i64 2)
  br label %loop

loop:
  %k = phi i8 [ 0, %entry ], [ %k1, %loop ]
  call void @signal_step()
  %k1 = add i8 %k, 1
  %more = icmp ult i8 %k1, %n
  br i1 %more, label %loop, label %out

out:
  %k.lcssa = phi i8 [ %k, %loop ]
  store i8 %k.lcssa, ptr %obj, align 1
  ret ptr %obj
}
