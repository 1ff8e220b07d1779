; expect: valid
; The load can read only the plain store, so it synchronizes with nothing (LLVM does not do this).

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  store i32 1, ptr @x, align 4
  %v1 = load atomic i32, ptr @x acquire, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  store i32 1, ptr @x, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 1, i32 0
  ret <1 x i32> %r0
}
