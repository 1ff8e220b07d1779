; expect: valid
; The seq_cst fence covers both later ones.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  fence seq_cst
  fence acquire
  fence release
  ret void
}

define void @tgt() {
  fence seq_cst
  fence acquire
  ret void
}
