; expect: never-valid
; The fence does not order the update's own write after another thread's plain load of @x.

@x = external global i32, align 4

define <1 x i32> @src() {
  fence acquire
  %v1 = atomicrmw xchg ptr @x, i32 2 acquire, align 4
  fence acquire
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}

define <1 x i32> @tgt() {
  fence acquire
  %v1 = atomicrmw xchg ptr @x, i32 2 release, align 4
  fence acquire
  %r0 = insertelement <1 x i32> zeroinitializer, i32 %v1, i32 0
  ret <1 x i32> %r0
}
