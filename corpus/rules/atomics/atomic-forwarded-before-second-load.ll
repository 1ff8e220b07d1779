; expect: valid
; A relaxed load may read the store just before it, also when another load follows.

@x = external global i32, align 4
@y = external global i32, align 4

define <2 x i32> @src() {
  store atomic i32 1, ptr @x monotonic, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %v2 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <2 x i32> zeroinitializer, i32 %v1, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %v2, i32 1
  ret <2 x i32> %r1
}

define <2 x i32> @tgt() {
  store atomic i32 1, ptr @x monotonic, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <2 x i32> zeroinitializer, i32 1, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %v1, i32 1
  ret <2 x i32> %r1
}
