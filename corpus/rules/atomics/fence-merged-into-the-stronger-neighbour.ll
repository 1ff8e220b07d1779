; expect: valid
; The dropped fence could merge with either neighbour, but only the later is strong enough.

define void @src(ptr %v8) {
entry:
  fence syncscope("singlethread") acquire
  store i32 0, ptr %v8, align 2
  fence acquire
  fence seq_cst
  ret void
}

define void @tgt(ptr %v8) {
entry:
  fence syncscope("singlethread") acquire
  store i32 0, ptr %v8, align 2
  fence seq_cst
  ret void
}
