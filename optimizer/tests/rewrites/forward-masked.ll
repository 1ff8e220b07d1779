target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)

define <4 x i32> @fires(ptr %p, <4 x i32> %v, <4 x i1> noundef %m) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define <4 x i32> @mask-matches(ptr %p, <4 x i32> %v, <4 x i1> noundef %m, <4 x i1> noundef %k) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %k, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define <4 x i32> @no-clobber-between(ptr %p, ptr %q, <4 x i32> %v, <4 x i1> noundef %m) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  store i8 1, ptr %q
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define <4 x i32> @no-handover-between(ptr %p, <4 x i32> %v, <4 x i1> noundef %m) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  fence release
  fence acquire
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}
