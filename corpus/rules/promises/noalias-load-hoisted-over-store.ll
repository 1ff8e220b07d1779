; expect: valid
; %q cannot write bytes that are read through %p.

define i32 @src(ptr noalias %p, ptr %q) {
  store i32 1, ptr %q, align 4
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p, ptr %q) {
  %v = load i32, ptr %p, align 4
  store i32 1, ptr %q, align 4
  ret i32 %v
}
