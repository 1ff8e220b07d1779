; expect: valid
; Nobody can see the first store without a race.

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define void @tgt(ptr %p) {
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}
