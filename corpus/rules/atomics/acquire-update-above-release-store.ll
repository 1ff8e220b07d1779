; expect: valid
; Neither orders the other; RC11 allows this swap.

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  store atomic i32 1, ptr @x release, align 4
  %v1 = atomicrmw xchg ptr @y, i32 2 acquire, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  %v0 = atomicrmw xchg ptr @y, i32 2 acquire, align 4
  store atomic i32 1, ptr @x release, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v0, i32 0
  ret <1 x i32> %r0
}
