target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)

define <4 x i32> @fires(ptr align 16 dereferenceable(16) %p, <4 x i1> noundef %m) {
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define <4 x i32> @dereferenceable(ptr align 16 %p, <4 x i1> noundef %m) {
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  ret <4 x i32> %got
}

define <4 x i32> @noalias-holds(ptr align 16 dereferenceable(16) %p, ptr noalias %q, <4 x i1> noundef %m) {
  %got = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> %m, <4 x i32> zeroinitializer)
  store i8 0, ptr %q
  ret <4 x i32> %got
}
