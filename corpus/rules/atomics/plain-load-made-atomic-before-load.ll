; expect: valid
; Strengthening adds no outcome.

@x = external global i32, align 4
@y = external global i32, align 4

define <2 x i32> @src() {
  %v0 = load i32, ptr @x, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <2 x i32> zeroinitializer, i32 %v0, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %v1, i32 1
  ret <2 x i32> %r1
}

define <2 x i32> @tgt() {
  %v0 = load atomic i32, ptr @x monotonic, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <2 x i32> zeroinitializer, i32 %v0, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %v1, i32 1
  ret <2 x i32> %r1
}
