; expect: invalid
; https://github.com/llvm/llvm-project/issues/90242
; A store at a variable index is merged with a store at index 1.
; With %col = 4 the IR writes elements 4 and 1. The assembly writes elements 4 and 5 and leaves element 1 alone.
; The assembly is from `llc-16 -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel`.
target triple = "aarch64-unknown-linux-gnu"

define void @mark_two(ptr %row, i64 %col) {
  %any = getelementptr i16, ptr %row, i64 %col
  %second = getelementptr i16, ptr %row, i64 1
  store i16 17, ptr %any, align 2
  store i16 34, ptr %second, align 2
  ret void
}
