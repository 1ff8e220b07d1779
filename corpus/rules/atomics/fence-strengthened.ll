; expect: valid
; A stronger fence allows less.

define void @src() {
  fence acquire
  ret void
}

define void @tgt() {
  fence seq_cst
  ret void
}
