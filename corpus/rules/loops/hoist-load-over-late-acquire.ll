; expect: never-valid
; Iteration 100,000 acquires, and %p may hold something else after that.

define void @src(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = load i32, ptr %p, align 4
  store volatile i32 %x, ptr @port
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  fence acquire
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %p, ptr %a, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  store volatile i32 %x, ptr @port
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  fence acquire
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

@port = external global i32
