; expect: valid
; The memory is zeroed.
declare noalias ptr @calloc(i64, i64)

define i32 @src() {
  %p = call ptr @calloc(i64 2, i64 4)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt() {
  %p = call ptr @calloc(i64 2, i64 4)
  %v = load i32, ptr %p, align 4
  ret i32 0
}
