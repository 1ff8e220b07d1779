target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)

define void @fires(ptr %p, <4 x i32> %v) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> <i1 true, i1 true, i1 false, i1 false>)
  ret void
}

define <4 x i32> @fires-on-load(ptr %p) {
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> <i1 false, i1 false, i1 true, i1 true>, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define void @fires-on-empty-mask(ptr %p, <4 x i32> %v) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> zeroinitializer)
  ret void
}

define void @no-gap(ptr %p, <4 x i32> %v) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> <i1 true, i1 true, i1 false, i1 true>)
  ret void
}

define void @alignment-holds(ptr %p, <4 x i32> %v) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> <i1 false, i1 true, i1 false, i1 false>)
  ret void
}
