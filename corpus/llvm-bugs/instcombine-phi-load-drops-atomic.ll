; expect: invalid
; https://github.com/llvm/llvm-project/issues/50777
; InstCombine merges an acquire load and a plain load through a phi into a plain load.
; With %shared = true the source returns the value its acquire load read from %flag. The output returns a second, non-
; atomic read of %flag, which is undef if another thread stores to it concurrently.
; @tgt is the output of `opt-13 --force-opaque-pointers -passes=instcombine`.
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
  br label %join

sync:
  %b = load atomic i16, ptr %flag acquire, align 2
  br label %join

join:
  %r.in = phi ptr [ %local, %plain ], [ %flag, %sync ]
  %r = load i16, ptr %r.in, align 2
  ret i16 %r
}
