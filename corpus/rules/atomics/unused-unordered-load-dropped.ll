; expect: valid
; It orders nothing.

define void @src(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
