; expect: invalid
; https://github.com/llvm/llvm-project/issues/56450
; InstCombine turns a value-preserving atomicrmw into an atomic load.
; Let a second thread do an acquire atomicrmw add 1 on %theirs (initially 0) and then load %mine: if this function
; returns 0, the source guarantees that the second thread sees 5. The output no longer writes %theirs, so the release
; fence has nothing to synchronise through and the old value of %mine may be seen.
; @tgt is the output of `opt-15 -passes=instcombine`.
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
  %seen = load atomic i32, ptr %theirs monotonic, align 4
  ret i32 %seen
}
