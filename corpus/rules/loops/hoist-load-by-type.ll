; expect: valid
; The stores have another type.

define void @src(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p, align 4, !tbaa !3
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %y = add i32 %x, 1
  store i32 %y, ptr %e, align 4, !tbaa !4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %p, ptr %a, i64 %n) {
entry:
  %x = load i32, ptr %p, align 4, !tbaa !3
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %y = add i32 %x, 1
  store i32 %y, ptr %e, align 4, !tbaa !4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
