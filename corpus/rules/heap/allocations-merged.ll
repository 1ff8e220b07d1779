; expect: invalid
; The two objects must differ.
declare noalias ptr @malloc(i64)

define void @src(ptr %o) {
  %p = call ptr @malloc(i64 4)
  %q = call ptr @malloc(i64 4)
  store ptr %p, ptr %o, align 8
  %e = getelementptr i8, ptr %o, i64 8
  store ptr %q, ptr %e, align 8
  ret void
}

define void @tgt(ptr %o) {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr %o, align 8
  %e = getelementptr i8, ptr %o, i64 8
  store ptr %p, ptr %e, align 8
  ret void
}
