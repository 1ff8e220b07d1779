; expect: never-invalid
; The second fence still releases.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  fence acq_rel
  fence release
  ret void
}

define void @tgt() {
  fence acquire
  fence release
  ret void
}
