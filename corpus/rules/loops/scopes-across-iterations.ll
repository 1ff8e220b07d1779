; expect: never-valid
; The two accesses are apart in each iteration, but a load reads what was stored 1,000 iterations before.

define void @src(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %e, i64 1000
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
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
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %e, i64 1000
  %x = load i32, ptr %e, align 4, !alias.scope !2
  store i32 %x, ptr %f, align 4, !noalias !2
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
