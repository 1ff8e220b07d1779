; expect: valid
; The fence lets the allocation out on both sides, so the store is an event on both.
target triple = "riscv64-unknown-linux-gnu"

declare ptr @malloc(i64)

define void @src(ptr %out0) {
entry:
  %v0 = call ptr @malloc(i64 32)
  %v1 = getelementptr i8, ptr %out0, i64 0
  store ptr %v0, ptr %v1, align 8
  fence seq_cst
  store atomic i32 0, ptr %v0 monotonic, align 4
  ret void
}

define void @tgt(ptr %out0) {
entry:
  %v0 = call ptr @malloc(i64 32)
  store ptr %v0, ptr %out0, align 8
  fence seq_cst
  store atomic i32 0, ptr %v0 monotonic, align 4
  ret void
}
