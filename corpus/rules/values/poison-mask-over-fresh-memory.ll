; expect: valid
; The source may choose a poison mask lane, and the undef bytes under it, as the target does.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @llvm.masked.store.v2i16.p0(<2 x i16>, ptr, i32, <2 x i1>)

define void @src(ptr %p0, ptr %out2, <2 x i1> %x5, <2 x i16> %x6, ptr noundef %v7, ptr %v33) {
entry:
  %v8 = load ptr, ptr %v7, align 8
  %v11 = call ptr @malloc(i64 32)
  store ptr %v11, ptr %out2, align 8
  store i16 0, ptr %v7, align 1
  call void @llvm.masked.store.v2i16.p0(<2 x i16> %x6, ptr %v11, i32 8, <2 x i1> %x5)
  store ptr %v8, ptr %v33, align 8
  ret void
}

define void @tgt(ptr %p0, ptr %out2, <2 x i1> %x5, <2 x i16> %x6, ptr noundef %v7, ptr %v33) {
entry:
  %v8 = load ptr, ptr %v7, align 8
  %v11 = call ptr @malloc(i64 32)
  store ptr %v11, ptr %out2, align 8
  store i16 0, ptr %v7, align 2
  call void @llvm.masked.store.v2i16.p0(<2 x i16> %x6, ptr %v11, i32 8, <2 x i1> %x5)
  store ptr %v8, ptr %v33, align 8
  ret void
}
