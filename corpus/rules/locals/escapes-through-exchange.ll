; expect: invalid
; The callee finds the slot where the exchange put it.
declare void @g()

define i32 @src(ptr %p) {
  %x = alloca i32, align 4
  %o = cmpxchg ptr %p, ptr null, ptr %x monotonic monotonic, align 8
  store i32 1, ptr %x, align 4
  call void @g()
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %x = alloca i32, align 4
  %o = cmpxchg ptr %p, ptr null, ptr %x monotonic monotonic, align 8
  store i32 1, ptr %x, align 4
  call void @g()
  %v = load i32, ptr %x, align 4
  ret i32 1
}
