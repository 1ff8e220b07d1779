; expect: invalid
; Lane 1 is four bytes past the aligned address.
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>)

define void @src(ptr %p, <2 x i32> %x) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %x, ptr align 8 %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define void @tgt(ptr %p, <2 x i32> %x) {
  %e = extractelement <2 x i32> %x, i32 1
  %q = getelementptr i8, ptr %p, i64 4
  store i32 %e, ptr %q, align 8
  ret void
}
