; expect: valid
; A wide loop, a narrower one and the tail each go on where the last has stopped.

define void @src(ptr %a, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %e = getelementptr inbounds i8, ptr %a, i64 %index
  store i8 5, ptr %e, align 1
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %a, i32 noundef %n) {
entry:
  %few = icmp slt i32 %n, 10
  %count = add i32 %n, -2
  %odd = urem i32 %count, 8
  %whole = sub i32 %count, %odd
  br i1 %few, label %tail, label %wide
wide:
  %w = phi i32 [ 0, %entry ], [ %on, %wide ]
  %wi = add i32 %w, 1
  %windex = sext i32 %wi to i64
  %we = getelementptr inbounds i8, ptr %a, i64 %windex
  store <8 x i8> splat (i8 5), ptr %we, align 1
  %on = add i32 %w, 8
  %all = icmp eq i32 %on, %whole
  br i1 %all, label %middle, label %wide
middle:
  %little = icmp ult i32 %odd, 2
  %resume = add i32 %whole, 1
  %pairs = and i32 %count, -2
  %rest = add i32 %pairs, 1
  br i1 %little, label %tail, label %tail.pairs
tail.pairs:
  %h = phi i32 [ %whole, %middle ], [ %further, %tail.pairs ]
  %hi = add i32 %h, 1
  %hindex = sext i32 %hi to i64
  %he = getelementptr inbounds i8, ptr %a, i64 %hindex
  store <2 x i8> splat (i8 5), ptr %he, align 1
  %further = add i32 %h, 2
  %both = icmp eq i32 %further, %pairs
  br i1 %both, label %tail, label %tail.pairs
tail:
  %i = phi i32 [ 1, %entry ], [ %resume, %middle ], [ %rest, %tail.pairs ], [ %next, %tail ]
  %index = sext i32 %i to i64
  %e = getelementptr inbounds i8, ptr %a, i64 %index
  store i8 5, ptr %e, align 1
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %tail, label %done
done:
  ret void
}
