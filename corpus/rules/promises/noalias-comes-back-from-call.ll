; expect: invalid
; The result may be based on the parameter.
declare ptr @next(ptr)

define i32 @src(ptr noalias %x) {
  %q = call ptr @next(ptr %x)
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %x) {
  %q = call ptr @next(ptr %x)
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 1
}
