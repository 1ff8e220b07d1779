; expect: invalid
; A failed exchange no longer acquires.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  %r = cmpxchg ptr @flag, i32 0, i32 1 acquire acquire, align 4
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  %r = cmpxchg ptr @flag, i32 0, i32 1 acquire monotonic, align 4
  %v = load i32, ptr @data, align 4
  ret i32 %v
}
