; expect: invalid
; The lanes that are off may be out of bounds.
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)

define <2 x i32> @src(ptr %p, <2 x i1> %m, <2 x i32> %o) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 1, <2 x i1> %m, <2 x i32> %o)
  ret <2 x i32> %v
}

define <2 x i32> @tgt(ptr %p, <2 x i1> %m, <2 x i32> %o) {
  %w = load <2 x i32>, ptr %p, align 1
  %v = select <2 x i1> %m, <2 x i32> %w, <2 x i32> %o
  ret <2 x i32> %v
}
