; One store that may be clobbered, among things that a reducer should remove.

@counter = internal global i64 7
@unused = global [4 x i8] c"abc\00"

declare i32 @personality(...)
declare void @log(i64) nounwind

define internal void @helper(ptr %p) {
  store i8 0, ptr %p, align 1
  ret void
}

define i64 @tangled(ptr noundef %p, ptr %q, i32 %n, i1 %c) personality ptr @personality {
entry:
  %count = load i64, ptr @counter, align 8
  invoke void @helper(ptr %q) to label %choose unwind label %failed
choose:
  switch i32 %n, label %work [ i32 1, label %other  i32 2, label %exit ]
other:
  call void @log(i64 %count)
  br i1 %c, label %work, label %exit
work:
  %seed = phi i32 [ %n, %choose ], [ 9, %other ]
  %field = getelementptr inbounds i32, ptr %p, i64 3
  %scaled = mul nsw i32 %seed, 5
  store i32 %scaled, ptr %field, align 4
  store i16 -1, ptr %q, align 2, !nontemporal !0
  %v = load i32, ptr %field, align 4
  %wide = zext i32 %v to i64
  %mixed = xor i64 %wide, %count
  br label %exit
exit:
  %result = phi i64 [ 0, %choose ], [ 1, %other ], [ %mixed, %work ]
  ret i64 %result
failed:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

!0 = !{i32 1}
