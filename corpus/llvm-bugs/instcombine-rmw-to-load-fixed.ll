; expect: correct
; https://github.com/llvm/llvm-project/issues/56450
; @tgt is the output of `opt-22 -passes=instcombine`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i32 @src(ptr %mine, ptr %theirs) {
  store atomic i32 5, ptr %mine monotonic, align 4
  fence release
  %seen = atomicrmw or ptr %theirs, i32 0 monotonic, align 4
  ret i32 %seen
}

define i32 @tgt(ptr %mine, ptr %theirs) {
  store atomic i32 5, ptr %mine monotonic, align 4
  fence release
  %seen = atomicrmw or ptr %theirs, i32 0 monotonic, align 4
  ret i32 %seen
}
