; expect: correct
; https://github.com/llvm/llvm-project/pull/137755
; @tgt is the output of `opt-22 -passes=gvn`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i16 @src(ptr %buf, i64 %i, i64 %d) {
  %gap = or i64 %d, -9223372036854775808
  %x = xor i64 %i, %gap
  %pi = getelementptr i16, ptr %buf, i64 %i
  %pj = getelementptr i16, ptr %buf, i64 %x
  store i16 8, ptr %pi, align 2
  store i16 70, ptr %pj, align 2
  %r = load i16, ptr %pi, align 2
  ret i16 %r
}

define i16 @tgt(ptr %buf, i64 %i, i64 %d) {
  %gap = or i64 %d, -9223372036854775808
  %x = xor i64 %i, %gap
  %pi = getelementptr i16, ptr %buf, i64 %i
  %pj = getelementptr i16, ptr %buf, i64 %x
  store i16 8, ptr %pi, align 2
  store i16 70, ptr %pj, align 2
  %r = load i16, ptr %pi, align 2
  ret i16 %r
}
