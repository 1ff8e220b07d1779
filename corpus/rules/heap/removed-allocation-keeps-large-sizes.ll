; expect: never-valid
; The allocation fails for a negative size, and the source then still returns true.

declare ptr @malloc(i64)

define i1 @src(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  %large = icmp slt i64 %n, 0
  ret i1 %large
}

define i1 @tgt(i64 %n) {
  ret i1 false
}
