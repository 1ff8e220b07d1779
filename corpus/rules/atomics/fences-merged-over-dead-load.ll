; expect: never-invalid
; Once the load is gone, the fences are neighbours.

define void @src(ptr %p) {
  fence acquire
  %unused = load i32, ptr %p, align 4
  fence seq_cst
  ret void
}

define void @tgt(ptr %p) {
  fence seq_cst
  ret void
}
