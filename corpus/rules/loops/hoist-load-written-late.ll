; expect: never-valid
; Iteration 100,000 writes %p.

define void @src(ptr noalias %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = load i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  store i32 7, ptr %p, align 4
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr noalias %p, ptr %a, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  store i32 7, ptr %p, align 4
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
