; expect: valid
; The generic pointer came from a shared variable.
target triple = "nvptx64-nvidia-cuda"
@tile = addrspace(3) global [8 x i32] undef, align 4

define i32 @src(i64 %i) {
  %f = addrspacecast ptr addrspace(3) @tile to ptr
  %q = getelementptr inbounds i8, ptr %f, i64 %i
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(i64 %i) {
  %q = getelementptr inbounds i8, ptr addrspace(3) @tile, i64 %i
  %v = load i32, ptr addrspace(3) %q, align 4
  ret i32 %v
}
