; expect: invalid memory
; The callee sees another byte. Pointers have 32 bits here.

target datalayout = "e-p:32:32"
declare void @g(ptr)

define void @src() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @g(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i8
  store i8 2, ptr %a
  call void @g(ptr %a)
  ret void
}
