target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %e, i64 2
  %x = load i32, ptr %f, align 4
  store i32 %x, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @fires-on-a-narrow-counter(ptr %a, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i8 %i
  store i32 0, ptr %e, align 4
  %next = add nsw i8 %i, 1
  %more = icmp slt i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @index-cannot-wrap(ptr %a, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i8 %i
  store i32 0, ptr %e, align 4
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
