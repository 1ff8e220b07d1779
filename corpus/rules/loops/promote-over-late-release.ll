; expect: never-valid
; Iteration 100,000 shows %p to other threads.

define void @src(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = load i32, ptr %p, align 4
  %y = add i32 %x, 1
  store i32 %y, ptr %p, align 4
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  fence release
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
  %first = load i32, ptr %p, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = phi i32 [ %first, %entry ], [ %y, %latch ]
  %y = add i32 %x, 1
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  fence release
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %y, ptr %p, align 4
  ret void
}
