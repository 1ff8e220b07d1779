; expect: never-invalid
; Once the load is gone, the fences are neighbours.

define void @src(ptr %v4) {
entry:
  fence syncscope("singlethread") acq_rel
  fence syncscope("singlethread") acq_rel
  %v5 = load i32, ptr %v4, align 2
  fence syncscope("singlethread") release
  ret void
}

define void @tgt(ptr %v4) {
entry:
  fence syncscope("singlethread") acq_rel
  ret void
}
