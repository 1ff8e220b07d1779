; expect: never-valid
; The new nuw fails in iteration 65,535.

define void @src(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i16 [ 0, %entry ], [ %k, %loop ]
  %k = add i16 %j, 1
  store i16 %k, ptr %a, align 2
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i16 [ 0, %entry ], [ %k, %loop ]
  %k = add nuw i16 %j, 1
  store i16 %k, ptr %a, align 2
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
