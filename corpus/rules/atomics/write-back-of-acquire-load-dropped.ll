; expect: valid
; The store does not race, so the bytes hold what the load read.
define void @src(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  store i32 %v, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret void
}
