; expect: valid
; A masked load is a `select` on its mask, poison and undef lanes included.
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)

define <2 x i32> @src(ptr dereferenceable(8) %p, <2 x i1> %m, <2 x i32> %x) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i32> %x)
  ret <2 x i32> %v
}

define <2 x i32> @tgt(ptr dereferenceable(8) %p, <2 x i1> %m, <2 x i32> %x) {
  %w = load <2 x i32>, ptr %p, align 4
  %v = select <2 x i1> %m, <2 x i32> %w, <2 x i32> %x
  ret <2 x i32> %v
}
