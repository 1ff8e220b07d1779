; expect: unknown
; LangRef lets a callee without `nosync` synchronize. LLVM takes its `memory` attribute to rule that out.
declare void @g(ptr) nofree memory(argmem: readwrite)

define i32 @src(ptr %p) {
  %a = alloca i32
  store i32 1, ptr %p
  call void @g(ptr %a)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %a = alloca i32
  store i32 1, ptr %p
  call void @g(ptr %a)
  ret i32 1
}
