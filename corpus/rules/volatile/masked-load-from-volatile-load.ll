; expect: never-invalid
; Each lane that is on is a plain load of what was just read.
declare <2 x i16> @llvm.masked.load.v2i16.p0(ptr, i32, <2 x i1>, <2 x i16>)

define <2 x i16> @src(ptr %p, <2 x i1> noundef %m, <2 x i16> %x) {
  %w = load volatile i32, ptr %p, !noundef !0
  %v = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i16> %x)
  ret <2 x i16> %v
}

define <2 x i16> @tgt(ptr %p, <2 x i1> noundef %m, <2 x i16> %x) {
  %w = load volatile i32, ptr %p, !noundef !0
  %c = bitcast i32 %w to <2 x i16>
  %v = select <2 x i1> %m, <2 x i16> %c, <2 x i16> %x
  ret <2 x i16> %v
}

!0 = !{}
