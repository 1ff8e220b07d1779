; expect: valid
; The sum stays in a register through both loops.

define void @src(ptr noalias %p, ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %again, %step ]
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %s = load i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %e, align 4
  %t = add i32 %s, %v
  store i32 %t, ptr %p, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %step
step:
  %again = add nuw i64 %j, 1
  %go = icmp ult i64 %again, %n
  br i1 %go, label %outer, label %done
done:
  ret void
}

define void @tgt(ptr noalias %p, ptr %a, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %again, %step ]
  %r = phi i32 [ %x, %entry ], [ %t, %step ]
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %s = phi i32 [ %r, %outer ], [ %t, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %e, align 4
  %t = add i32 %s, %v
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %step
step:
  %again = add nuw i64 %j, 1
  %go = icmp ult i64 %again, %n
  br i1 %go, label %outer, label %done
done:
  store i32 %t, ptr %p, align 4
  ret void
}
