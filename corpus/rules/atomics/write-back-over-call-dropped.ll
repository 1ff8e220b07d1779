; expect: invalid
; The callee may write the bytes, which the store puts back.
declare void @g(ptr) nosync nofree memory(argmem: readwrite)

define void @src(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  call void @g(ptr %p)
  store i32 %v, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  call void @g(ptr %p)
  ret void
}
