; expect: invalid
; Without !noundef a null is only poison.
declare void @llvm.assume(i1)

define void @src(ptr %p) {
  %v = load ptr, ptr %p, align 8, !nonnull !0
  ret void
}

define void @tgt(ptr %p) {
  %v = load ptr, ptr %p, align 8, !nonnull !0
  %c = icmp ne ptr %v, null
  call void @llvm.assume(i1 %c)
  ret void
}

!0 = !{}
