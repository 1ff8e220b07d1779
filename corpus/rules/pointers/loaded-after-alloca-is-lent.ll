; expect: valid
; The callee keeps no pointer to the alloca, so the one that is loaded is to other bytes.

declare void @g(ptr captures(none))

define i8 @src(ptr %p) {
  %a = alloca i8
  call void @g(ptr %a)
  %q = load ptr, ptr %p
  %before = load i8, ptr %q
  store i8 1, ptr %a
  %after = load i8, ptr %q
  ret i8 %after
}

define i8 @tgt(ptr %p) {
  %a = alloca i8
  call void @g(ptr %a)
  %q = load ptr, ptr %p
  %before = load i8, ptr %q
  ret i8 %before
}
