; expect: valid
; Two adjacent relaxed loads may read the same value, also when a third follows.

@x = external global i32, align 4
@y = external global i32, align 4

define <3 x i32> @src() {
  %v0 = load atomic i32, ptr @x monotonic, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %v2 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <3 x i32> zeroinitializer, i32 %v0, i32 0
  %r1 = insertelement <3 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <3 x i32> %r1, i32 %v2, i32 2
  ret <3 x i32> %r2
}

define <3 x i32> @tgt() {
  %v0 = load atomic i32, ptr @x monotonic, align 4
  %v1 = load atomic i32, ptr @x monotonic, align 4
  %r0 = insertelement <3 x i32> zeroinitializer, i32 %v0, i32 0
  %r1 = insertelement <3 x i32> %r0, i32 %v0, i32 1
  %r2 = insertelement <3 x i32> %r1, i32 %v1, i32 2
  ret <3 x i32> %r2
}
