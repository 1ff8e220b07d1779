; expect: valid
; An argument cannot point into a new object.
declare noalias ptr @malloc(i64)

define ptr @src(ptr %q) {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p, align 4
  store i32 2, ptr %q, align 4
  ret ptr %p
}

define ptr @tgt(ptr %q) {
  %p = call ptr @malloc(i64 4)
  store i32 2, ptr %q, align 4
  store i32 1, ptr %p, align 4
  ret ptr %p
}
