; expect: invalid
; Volatile accesses keep their order.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  %a = load volatile i32, ptr @flag, align 4
  %b = load volatile i32, ptr @data, align 4
  ret void
}

define void @tgt() {
  %a = load volatile i32, ptr @data, align 4
  %b = load volatile i32, ptr @flag, align 4
  ret void
}
