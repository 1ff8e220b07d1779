; expect: invalid bounds
; If the call never returns, %p need not point to anything.
declare i32 @g() memory(none) nounwind
define i32 @src(ptr %p) {
  %c = call i32 @g()
  %v = load i32, ptr %p, align 1
  ret i32 %v
}
define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 1
  %c = call i32 @g()
  ret i32 %v
}
