; expect: correct
; https://github.com/llvm/llvm-project/issues/50777
; @tgt is the output of `opt-22 -passes=instcombine`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i16 @src(i1 %shared, ptr %local, ptr %flag) {
entry:
  br i1 %shared, label %sync, label %plain
plain:
  %a = load i16, ptr %local, align 2
  br label %join
sync:
  %b = load atomic i16, ptr %flag acquire, align 2
  br label %join
join:
  %r = phi i16 [ %a, %plain ], [ %b, %sync ]
  ret i16 %r
}

define i16 @tgt(i1 %shared, ptr %local, ptr %flag) {
entry:
  br i1 %shared, label %sync, label %plain

plain:
  %a = load i16, ptr %local, align 2
  br label %join

sync:
  %b = load atomic i16, ptr %flag acquire, align 2
  br label %join

join:
  %r = phi i16 [ %a, %plain ], [ %b, %sync ]
  ret i16 %r
}
