; expect: invalid
; The callee reads through its argument, which has the other object's provenance.
declare i32 @num(ptr)

define i32 @src(ptr noundef %p, ptr noundef %q) {
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  %r = getelementptr i8, ptr %p, i64 %d
  %v = call i32 @num(ptr %q) nounwind willreturn nosync memory(argmem: read)
  ret i32 %v
}

define i32 @tgt(ptr noundef %p, ptr noundef %q) {
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  %r = getelementptr i8, ptr %p, i64 %d
  %v = call i32 @num(ptr %r) nounwind willreturn nosync memory(argmem: read)
  ret i32 %v
}
