; expect: valid
; The wide loop runs only if the counter stays positive.

define void @src(ptr %a, i16 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i16 [ 1, %entry ], [ %next, %loop ]
  %index = sext i16 %i to i64
  %e = getelementptr [3 x i8], ptr %a, i64 %index
  store i24 5, ptr %e, align 1
  %next = add i16 %i, 1
  %more = icmp ne i16 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %a, i16 noundef %n) {
entry:
  %few = icmp slt i16 %n, 4
  %count = add i16 %n, -2
  %whole = and i16 %count, -2
  %resume = add i16 %whole, 1
  br i1 %few, label %loop, label %wide
wide:
  %w = phi i16 [ 0, %entry ], [ %on, %wide ]
  %wi = add i16 %w, 1
  %windex = sext i16 %wi to i64
  %we = getelementptr [3 x i8], ptr %a, i64 %windex
  store <2 x i24> splat (i24 5), ptr %we, align 1
  %on = add i16 %w, 2
  %all = icmp eq i16 %on, %whole
  br i1 %all, label %loop, label %wide
loop:
  %i = phi i16 [ 1, %entry ], [ %resume, %wide ], [ %next, %loop ]
  %index = sext i16 %i to i64
  %e = getelementptr [3 x i8], ptr %a, i64 %index
  store i24 5, ptr %e, align 1
  %next = add i16 %i, 1
  %more = icmp ne i16 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
