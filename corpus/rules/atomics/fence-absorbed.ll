; expect: valid
; The stronger fence does the work of both.

define void @src() {
  fence release
  fence seq_cst
  ret void
}

define void @tgt() {
  fence seq_cst
  ret void
}
