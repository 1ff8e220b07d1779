; expect: invalid
; The integer may be the local's address.

define i32 @src(i64 %x) {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  %i = ptrtoint ptr %a to i64
  %c = icmp eq i64 %i, %x
  %j = or i64 %i, 0
  %q = inttoptr i64 %j to ptr
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt(i64 %x) {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  %i = ptrtoint ptr %a to i64
  %c = icmp eq i64 %i, %x
  %j = or i64 %i, 0
  %q = inttoptr i64 %j to ptr
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 1
}
