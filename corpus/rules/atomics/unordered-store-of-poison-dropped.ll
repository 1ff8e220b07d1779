; expect: valid
; Whatever the bytes hold refines poison.
define void @src(ptr %p) {
  store atomic i32 poison, ptr %p unordered, align 4
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
