; expect: never-invalid
; DSE does this.

define void @src(ptr %v0) {
entry:
  store atomic i32 0, ptr %v0 unordered, align 4
  store atomic i32 2, ptr %v0 syncscope("singlethread") monotonic, align 4
  ret void
}

define void @tgt(ptr %v0) {
entry:
  store atomic i32 2, ptr %v0 syncscope("singlethread") monotonic, align 4
  ret void
}
