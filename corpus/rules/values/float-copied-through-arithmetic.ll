; expect: never-valid
; Adding zero changes -0.0.

define void @src(ptr %p, ptr %q) {
  %v = load float, ptr %p, align 4
  store float %v, ptr %q, align 4
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load float, ptr %p, align 4
  %w = fadd float %v, 0.0
  store float %w, ptr %q, align 4
  ret void
}
