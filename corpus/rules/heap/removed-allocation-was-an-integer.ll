; expect: valid
; Only whether the address is zero gets out, so the caller cannot find the bytes.

declare ptr @calloc(i64, i64)

define i1 @src() {
  %p = call ptr @calloc(i64 2, i64 8)
  %address = ptrtoint ptr %p to i64
  %ok = icmp ne i64 %address, 0
  ret i1 %ok
}

define i1 @tgt() {
  ret i1 true
}
