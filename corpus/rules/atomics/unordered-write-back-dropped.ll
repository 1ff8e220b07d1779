; expect: valid
; The store writes what is there, or undef after a race.
define void @src(ptr %p) {
  %v = load i32, ptr %p
  store atomic i32 %v, ptr %p unordered, align 4
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
