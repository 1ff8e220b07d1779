; expect: never-invalid
; The later loads find their twins only once the first is merged into the store.

target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p8, ptr %v42, ptr %v39) {
entry:
  store atomic i32 0, ptr %p8 seq_cst, align 4
  %v38 = load atomic i32, ptr %p8 acquire, align 4
  %v40 = load atomic i32, ptr %v39 monotonic, align 4
  %v41 = load atomic i32, ptr %v39 acquire, align 4
  %v43 = load i32, ptr %v42, align 4, !noundef !0
  ret void
}

define void @tgt(ptr %p8, ptr %v42, ptr %v39) {
entry:
  store atomic i32 0, ptr %p8 seq_cst, align 4
  %v40 = load atomic i32, ptr %v39 monotonic, align 4
  %v41 = load atomic i32, ptr %v39 acquire, align 4
  %v43 = load i32, ptr %v42, align 4, !noundef !1
  ret void
}

!0 = !{}
!1 = !{}
