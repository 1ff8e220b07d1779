; expect: invalid
; The callee may copy the pointer from one slot to the other.
declare void @two(ptr, ptr)

define i32 @src() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  %b = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  call void @two(ptr nocapture %a, ptr nocapture %b) nounwind willreturn nosync memory(argmem: readwrite)
  %q = load ptr, ptr %b, align 8
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  %b = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  call void @two(ptr nocapture %a, ptr nocapture %b) nounwind willreturn nosync memory(argmem: readwrite)
  %q = load ptr, ptr %b, align 8
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 1
}
