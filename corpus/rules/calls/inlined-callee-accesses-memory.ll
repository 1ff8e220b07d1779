; expect: never-invalid
; The body of the callee is not looked at, so its accesses seem to be new.

define i32 @get(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src(ptr %p) {
  %v = call i32 @get(ptr %p)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
