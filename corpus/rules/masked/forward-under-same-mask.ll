; expect: valid
; The lanes that are read were just written.
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, i32, <2 x i1>)

define <2 x i32> @src(ptr %p, <2 x i1> noundef %m, <2 x i32> %x) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %x, ptr %p, i32 4, <2 x i1> %m)
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i32> poison)
  ret <2 x i32> %v
}

define <2 x i32> @tgt(ptr %p, <2 x i1> noundef %m, <2 x i32> %x) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %x, ptr %p, i32 4, <2 x i1> %m)
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i32> poison)
  ret <2 x i32> %x
}
