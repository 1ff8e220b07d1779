; expect: never-valid
; The lanes lose what they hold at element 4096.

define i32 @src(ptr %a, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 7, %entry ], [ %added, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %e, align 4
  %added = add nsw i32 %sum, %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %added
}

define i32 @tgt(ptr %a, i64 noundef %n) {
entry:
  %few = icmp ule i64 %n, 4
  %last = add i64 %n, -1
  %whole = and i64 %last, -4
  br i1 %few, label %tail, label %wide
wide:
  %w = phi i64 [ 0, %entry ], [ %on, %wide ]
  %lanes = phi <4 x i32> [ <i32 7, i32 0, i32 0, i32 0>, %entry ], [ %grown, %wide ]
  %we = getelementptr inbounds i32, ptr %a, i64 %w
  %v = load <4 x i32>, ptr %we, align 4
  %late = icmp eq i64 %w, 4096
  %kept = select i1 %late, <4 x i32> zeroinitializer, <4 x i32> %lanes
  %grown = add <4 x i32> %kept, %v
  %on = add i64 %w, 4
  %all = icmp eq i64 %on, %whole
  br i1 %all, label %middle, label %wide
middle:
  %total = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %grown)
  br label %tail
tail:
  %i = phi i64 [ 0, %entry ], [ %whole, %middle ], [ %next, %tail ]
  %sum = phi i32 [ 7, %entry ], [ %total, %middle ], [ %added, %tail ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %e, align 4
  %added = add nsw i32 %sum, %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %tail, label %done
done:
  ret i32 %added
}

declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
