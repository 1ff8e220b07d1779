; expect: valid
; Nobody may write between a plain store and the exchange after it, and a reader gets undef.

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  store i32 1, ptr @x, align 4
  %v1 = atomicrmw xchg ptr @x, i32 2 release, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  %v0 = atomicrmw xchg ptr @x, i32 2 release, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 1, i32 0
  ret <1 x i32> %r0
}
