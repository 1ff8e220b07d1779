target triple = "x86_64-unknown-linux-gnu"

declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, i32, <2 x i1>)

define void @fires(ptr align 4 %p, <2 x i1> noundef %m, <2 x i1> noundef %k) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 1, i32 2>, ptr %p, i32 4, <2 x i1> %m)
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 3, i32 4>, ptr %next, i32 4, <2 x i1> %k)
  ret void
}

define <2 x i32> @fires-on-loads(ptr align 4 %p, <2 x i1> noundef %m, <2 x i1> noundef %k) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  %first = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i32> zeroinitializer)
  %second = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %next, i32 4, <2 x i1> %k, <2 x i32> zeroinitializer)
  %difference = sub <2 x i32> %first, %second
  ret <2 x i32> %difference
}

define void @no-gap(ptr align 4 %p, <2 x i1> noundef %m, <2 x i1> noundef %k) {
  %next = getelementptr inbounds i8, ptr %p, i64 12
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 1, i32 2>, ptr %p, i32 4, <2 x i1> %m)
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 3, i32 4>, ptr %next, i32 4, <2 x i1> %k)
  ret void
}

define void @no-clobber-between(ptr align 4 %p, ptr %q, <2 x i1> noundef %m, <2 x i1> noundef %k) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 1, i32 2>, ptr %p, i32 4, <2 x i1> %m)
  store i8 9, ptr %q
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 3, i32 4>, ptr %next, i32 4, <2 x i1> %k)
  ret void
}

define void @no-sync-between(ptr align 4 %p, <2 x i1> noundef %m, <2 x i1> noundef %k) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 1, i32 2>, ptr %p, i32 4, <2 x i1> %m)
  fence release
  fence acquire
  call void @llvm.masked.store.v2i32.p0(<2 x i32> <i32 3, i32 4>, ptr %next, i32 4, <2 x i1> %k)
  ret void
}
