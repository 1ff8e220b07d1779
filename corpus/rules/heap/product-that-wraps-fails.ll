; expect: invalid value
; No object has 2^64 bytes, so the source gets null.

declare ptr @calloc(i64, i64)

define i1 @src() {
  %p = call ptr @calloc(i64 4294967296, i64 4294967296)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

define i1 @tgt() {
  ret i1 false
}
