; expect: never-valid
; The target never returns.

define void @src() {
  ret void
}

define void @tgt() {
  br label %spin
spin:
  br label %spin
}
