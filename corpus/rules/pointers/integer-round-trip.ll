; expect: valid
; An integer survives being a pointer.

define i64 @src(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %y = ptrtoint ptr %p to i64
  ret i64 %y
}

define i64 @tgt(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %y = ptrtoint ptr %p to i64
  ret i64 %x
}
