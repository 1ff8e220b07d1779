; expect: invalid
; Another thread may own the lanes that are off.
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, i32, <2 x i1>)

define void @src(ptr dereferenceable(8) align 4 %p, <2 x i1> noundef %m, <2 x i32> %x) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %x, ptr %p, i32 4, <2 x i1> %m)
  ret void
}

define void @tgt(ptr dereferenceable(8) align 4 %p, <2 x i1> noundef %m, <2 x i32> %x) {
  %w = load <2 x i32>, ptr %p, align 4
  %v = select <2 x i1> %m, <2 x i32> %x, <2 x i32> %w
  store <2 x i32> %v, ptr %p, align 4
  ret void
}
