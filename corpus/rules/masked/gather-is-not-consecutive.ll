; expect: invalid
; The lanes are two elements apart.
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)

define <2 x i32> @src(ptr %p) {
  %a = getelementptr i32, ptr %p, <2 x i64> <i64 0, i64 2>
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %a, i32 4, <2 x i1> <i1 true, i1 true>, <2 x i32> poison)
  ret <2 x i32> %v
}

define <2 x i32> @tgt(ptr %p) {
  %v = load <2 x i32>, ptr %p, align 4
  ret <2 x i32> %v
}
