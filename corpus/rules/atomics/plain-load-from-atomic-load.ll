; expect: valid
; A plain load right after an atomic load of the same bytes reads the same value or undef.

@x = external global i32, align 4
@y = external global i32, align 4

define <2 x i32> @src() {
  %o = atomicrmw xchg ptr @x, i32 1 release, align 4
  %a = load atomic i32, ptr @x monotonic, align 4
  %b = load i32, ptr @x, align 4
  %r = insertelement <2 x i32> zeroinitializer, i32 %a, i32 0
  %s = insertelement <2 x i32> %r, i32 %b, i32 1
  ret <2 x i32> %s
}

define <2 x i32> @tgt() {
  %o = atomicrmw xchg ptr @x, i32 1 release, align 4
  %a = load atomic i32, ptr @x monotonic, align 4
  %r = insertelement <2 x i32> zeroinitializer, i32 %a, i32 0
  %s = insertelement <2 x i32> %r, i32 %a, i32 1
  ret <2 x i32> %s
}
