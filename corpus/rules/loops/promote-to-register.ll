; expect: bounded
; Nothing else reaches %sum, and the loop always writes it.

define void @src(ptr noalias %sum, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %e, align 4
  %s = load i32, ptr %sum, align 4
  %t = add i32 %s, %x
  store i32 %t, ptr %sum, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr noalias %sum, ptr %a, i64 %n) {
entry:
  %first = load i32, ptr %sum, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %first, %entry ], [ %t, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %e, align 4
  %t = add i32 %s, %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %t, ptr %sum, align 4
  ret void
}
