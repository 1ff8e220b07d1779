; expect: valid
; The last fence must not be taken for the one that is merged away.

define void @src(ptr %v2) {
entry:
  fence syncscope("singlethread") seq_cst
  fence syncscope("singlethread") seq_cst
  %v3 = load atomic i32, ptr %v2 acquire, align 4
  fence release
  ret void
}

define void @tgt(ptr %v2) {
entry:
  fence syncscope("singlethread") seq_cst
  %v3 = load atomic i32, ptr %v2 acquire, align 4
  fence release
  ret void
}
