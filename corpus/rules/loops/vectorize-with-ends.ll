; expect: valid
; The arrays do not overlap, so the new scope is true of any two iterations.

define void @src(ptr noundef %a, ptr noundef %b, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i8, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  %y = trunc i32 %x to i8
  store i8 %y, ptr %f, align 1
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr noundef %a, ptr noundef %b, i64 noundef %n) {
entry:
  %few = icmp ult i64 %n, 3
  br i1 %few, label %loop, label %check
check:
  %last = add i64 %n, -1
  %whole = and i64 %last, -2
  %a.end = getelementptr i32, ptr %a, i64 %n
  %b.end = getelementptr i8, ptr %b, i64 %n
  %a.early = icmp ult ptr %a, %b.end
  %b.early = icmp ult ptr %b, %a.end
  %near = and i1 %a.early, %b.early
  br i1 %near, label %loop, label %wide
wide:
  %w = phi i64 [ 0, %check ], [ %on, %wide ]
  %we = getelementptr inbounds i32, ptr %a, i64 %w
  %wf = getelementptr inbounds i8, ptr %b, i64 %w
  %v = load <2 x i32>, ptr %we, align 4, !alias.scope !0
  %u = trunc <2 x i32> %v to <2 x i8>
  store <2 x i8> %u, ptr %wf, align 1, !noalias !0
  %on = add i64 %w, 2
  %all = icmp eq i64 %on, %whole
  br i1 %all, label %loop, label %wide
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %check ], [ %whole, %wide ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i8, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  %y = trunc i32 %x to i8
  store i8 %y, ptr %f, align 1
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
