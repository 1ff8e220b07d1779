; expect: never-invalid
; A plain load reads what the atomic one just before it did.
target triple = "riscv64-unknown-linux-gnu"

define void @src(ptr %v0) {
entry:
  %v3 = load atomic i32, ptr %v0 syncscope("singlethread") acquire, align 4
  %0 = load <2 x i4>, ptr %v0, align 4
  store <2 x i4> %0, ptr %v0, align 4
  ret void
}

define void @tgt(ptr %v0) {
entry:
  %v3 = load atomic i32, ptr %v0 syncscope("singlethread") acquire, align 4
  %0 = trunc i32 %v3 to i8
  %1 = bitcast i8 %0 to <2 x i4>
  store <2 x i4> %1, ptr %v0, align 4
  ret void
}
