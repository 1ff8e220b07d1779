; expect: valid
; The pointer lies 4 bytes past a multiple of 16.

define i32 @src(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 4)]
  %q = getelementptr i8, ptr %p, i64 12
  %v = load i32, ptr %q, align 1
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 12
  %v = load i32, ptr %q, align 16
  ret i32 %v
}
