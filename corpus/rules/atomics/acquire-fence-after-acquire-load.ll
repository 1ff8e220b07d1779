; expect: valid
; The first fence covers earlier loads and the load acquires by itself.

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  fence acquire
  %v1 = load atomic i32, ptr @x acquire, align 4
  fence acquire
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  fence acquire
  %v1 = load atomic i32, ptr @x acquire, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}
