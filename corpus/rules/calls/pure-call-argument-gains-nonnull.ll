; expect: valid
; The store after the call shows that the pointer is not null.
declare i32 @g(ptr) nounwind willreturn memory(none)

define i32 @src(ptr %p) {
  %v = call i32 @g(ptr %p)
  store i32 1, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = call i32 @g(ptr nonnull %p)
  store i32 1, ptr %p
  ret i32 %v
}
