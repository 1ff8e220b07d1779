; expect: valid
; No fence orders an access to an alloca that stays private.
define void @src() {
  %a = alloca i32
  fence acq_rel
  store i32 1, ptr %a
  fence acq_rel
  ret void
}

define void @tgt() {
  fence acq_rel
  ret void
}
