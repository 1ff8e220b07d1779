; expect: valid
; The path is undefined.

define void @src(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p, align 4
  unreachable
b:
  ret void
}

define void @tgt(ptr %p, i1 %c) {
  ret void
}
