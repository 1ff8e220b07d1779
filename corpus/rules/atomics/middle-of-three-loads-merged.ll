; expect: valid
; The acquire load repeats the first. The unordered one is not what is left of it.
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %v3) {
entry:
  %v4 = load atomic i32, ptr %v3 seq_cst, align 4
  %v5 = load atomic i32, ptr %v3 syncscope("singlethread") acquire, align 4
  %v6 = load atomic i32, ptr %v3 unordered, align 4
  store i32 %v6, ptr %v3, align 4
  ret void
}

define void @tgt(ptr %v3) {
entry:
  %v4 = load atomic i32, ptr %v3 seq_cst, align 4
  %v6 = load atomic i32, ptr %v3 unordered, align 4
  store i32 %v6, ptr %v3, align 4
  ret void
}
