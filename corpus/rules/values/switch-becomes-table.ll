; expect: valid
; The table has the value of each case.
@table = private unnamed_addr constant [2 x i32] [i32 5, i32 9]

define i32 @src(i32 %x) {
  switch i32 %x, label %no [ i32 0, label %a i32 1, label %b ]
a:
  ret i32 5
b:
  ret i32 9
no:
  unreachable
}

define i32 @tgt(i32 %x) {
  %q = getelementptr inbounds i32, ptr @table, i32 %x
  %v = load i32, ptr %q, align 4
  ret i32 %v
}
