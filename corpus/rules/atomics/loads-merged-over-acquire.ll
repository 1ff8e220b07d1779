; expect: invalid
; The second load must see what the flag publishes.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  %a = load atomic i32, ptr @data monotonic, align 4
  %f = load atomic i32, ptr @flag acquire, align 4
  %b = load atomic i32, ptr @data monotonic, align 4
  %r = add i32 %f, %b
  ret i32 %r
}

define i32 @tgt() {
  %a = load atomic i32, ptr @data monotonic, align 4
  %f = load atomic i32, ptr @flag acquire, align 4
  %r = add i32 %f, %a
  ret i32 %r
}
