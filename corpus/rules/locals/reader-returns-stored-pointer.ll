; expect: invalid
; The callee may return what the slot holds.
declare ptr @next(ptr)

define i32 @src() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  %q = call ptr @next(ptr nocapture %a) nounwind willreturn nosync memory(argmem: read)
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  %q = call ptr @next(ptr nocapture %a) nounwind willreturn nosync memory(argmem: read)
  store i32 1, ptr %x, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %x, align 4
  ret i32 1
}
