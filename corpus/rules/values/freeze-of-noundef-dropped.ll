; expect: valid
; The value is defined already.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4, !noundef !0
  %f = freeze i32 %v
  ret i32 %f
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4, !noundef !0
  %f = freeze i32 %v
  ret i32 %v
}

!0 = !{}
