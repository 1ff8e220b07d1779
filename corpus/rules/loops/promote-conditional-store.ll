; expect: invalid race
; The target stores even if no iteration does.

define void @src(ptr align 4 dereferenceable(4) %p, i64 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i64 %i, %k
  br i1 %hit, label %rare, label %latch
rare:
  store i32 1, ptr %p, align 4
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr align 4 dereferenceable(4) %p, i64 %k, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %old = phi i32 [ %x, %entry ], [ %new, %latch ]
  %hit = icmp eq i64 %i, %k
  br i1 %hit, label %rare, label %latch
rare:
  br label %latch
latch:
  %new = phi i32 [ 1, %rare ], [ %old, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %new, ptr %p, align 4
  ret void
}
