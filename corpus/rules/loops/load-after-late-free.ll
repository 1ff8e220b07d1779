; expect: never-valid
; Iteration 100,000 may free %p.

define void @src(ptr %p, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  call void @f()
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  call void @f()
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  %x = load i32, ptr %p, align 4
  ret void
}

declare void @f() nounwind willreturn
