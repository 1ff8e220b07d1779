; expect: valid
; Strengthening adds no outcome (6,869 pairs of this shape).

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  %v0 = load i32, ptr @x, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v0, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  %v0 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v0, i32 0
  ret <1 x i32> %r0
}
