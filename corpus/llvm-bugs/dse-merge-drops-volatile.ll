; expect: invalid
; https://github.com/llvm/llvm-project/pull/199728
; DSE folds a volatile byte store into an earlier plain store.
; For any valid %reg the source performs one volatile 1-byte store at offset 5. The output has no volatile access at
; all, although the final bytes are the same.
; @tgt is the output of `opt-22 -passes=dse`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define void @src(ptr %reg) {
  store i64 4660, ptr %reg, align 8
  %hi = getelementptr inbounds i8, ptr %reg, i64 5
  store volatile i8 77, ptr %hi, align 1
  ret void
}

define void @tgt(ptr %reg) {
  store i64 84662395343412, ptr %reg, align 8
  ret void
}
