; expect: invalid
; A load that is moved before the acquire may race.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  %f = load atomic i32, ptr @flag acquire, align 4
  %v = load i32, ptr @data, align 4, !noundef !0
  ret i32 %v
}

define i32 @tgt() {
  %u = load i32, ptr @data, align 4, !noundef !0
  %f = load atomic i32, ptr @flag acquire, align 4
  %v = load i32, ptr @data, align 4, !noundef !0
  ret i32 %v
}

!0 = !{}
