; expect: valid
; The index stays below 4.
@table = global [4 x i32] zeroinitializer, align 4

define void @src(i64 noundef %i) {
  ret void
}

define void @tgt(i64 noundef %i) {
  %j = and i64 %i, 3
  %q = getelementptr i32, ptr @table, i64 %j
  %v = load i32, ptr %q, align 4
  ret void
}
