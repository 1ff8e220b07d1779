; expect: valid
; The function only loads through its parameter.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr nocapture readonly %p) nofree norecurse nosync nounwind willreturn memory(argmem: read) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
