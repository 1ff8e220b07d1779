; expect: never-valid
; The fences do not order the update's own write before another thread's plain load of @x.

@x = external global i32, align 4
@y = external global i32, align 4

define <1 x i32> @src() {
  fence acq_rel
  fence release
  %v2 = atomicrmw xchg ptr @x, i32 3 acq_rel, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v2, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  fence acq_rel
  fence release
  %v2 = atomicrmw xchg ptr @x, i32 3 acquire, align 4
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v2, i32 0
  ret <1 x i32> %r0
}
