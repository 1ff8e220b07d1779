; expect: valid
; The assumption gives the alignment.
declare void @llvm.assume(i1)

define i32 @src(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16)]
  %v = load i32, ptr %p, align 1
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16)]
  %v = load i32, ptr %p, align 16
  ret i32 %v
}
