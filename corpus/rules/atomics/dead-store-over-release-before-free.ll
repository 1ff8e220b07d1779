; expect: valid
; A thread that read the bytes after the release would race with the `free`.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)

define void @src(ptr %v33, ptr %v19) {
entry:
  %v14 = call ptr @malloc(i64 32)
  store <4 x i64> zeroinitializer, ptr %v14, align 8
  %v17 = load i16, ptr %v14, align 2
  store ptr %v14, ptr %v19, align 8
  store atomic i32 0, ptr %v33 seq_cst, align 4
  call void @free(ptr %v14)
  ret void
}

define void @tgt(ptr %v33, ptr %v19) {
entry:
  %v14 = call ptr @malloc(i64 32)
  store i16 0, ptr %v14, align 8
  %v17 = load i16, ptr %v14, align 2
  store ptr %v14, ptr %v19, align 8
  store atomic i32 0, ptr %v33 seq_cst, align 4
  call void @free(ptr %v14)
  ret void
}
