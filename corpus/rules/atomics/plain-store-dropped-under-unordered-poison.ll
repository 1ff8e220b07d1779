; expect: never-invalid
; The source leaves poison, which anything refines.
define void @src(ptr %p) {
  store i16 0, ptr %p
  store atomic i16 poison, ptr %p unordered, align 2
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
