; expect: invalid volatile
; A volatile store within an alloca stays.
define void @src() {
  %a = alloca i64
  %g = getelementptr i8, ptr %a, i64 4
  store volatile i32 0, ptr %g
  ret void
}

define void @tgt() {
  %a = alloca i64
  ret void
}
