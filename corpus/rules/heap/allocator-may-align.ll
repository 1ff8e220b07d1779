; expect: never-invalid
; C aligns an allocation for any type that fits in it.

declare ptr @malloc(i64)

define ptr @src() {
  %p = call ptr @malloc(i64 16)
  store i32 1, ptr %p, align 1
  ret ptr %p
}

define ptr @tgt() {
  %p = call ptr @malloc(i64 16)
  store i32 1, ptr %p, align 4
  ret ptr %p
}
