; expect: valid
; The target counts the iterations that are left.

define void @src(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %a, i64 %n) {
entry:
  %count = call i64 @llvm.umax.i64(i64 %n, i64 1)
  br label %loop
loop:
  %left = phi i64 [ %count, %entry ], [ %fewer, %loop ]
  %e = phi ptr [ %a, %entry ], [ %after, %loop ]
  store i32 0, ptr %e, align 4
  %after = getelementptr i8, ptr %e, i64 4
  %fewer = add i64 %left, -1
  %more = icmp ne i64 %fewer, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare i64 @llvm.umax.i64(i64, i64)
