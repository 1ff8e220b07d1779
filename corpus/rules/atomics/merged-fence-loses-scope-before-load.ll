; expect: invalid ordering
; The fence that is left does not reach beyond the cluster.
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr %v2) {
entry:
  fence acq_rel
  fence syncscope("cluster") acq_rel
  %v3 = load i32, ptr %v2, align 4, !noundef !0
  ret void
}

define void @tgt(ptr %v2) {
entry:
  fence syncscope("cluster") acq_rel
  %v3 = load i32, ptr %v2, align 4, !noundef !1
  ret void
}

!0 = !{}
!1 = !{}
