; expect: never-valid
; The arrays may overlap at a distance that no one iteration shows, which the new scope rules out.

define void @src(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr %a, ptr %b, i64 %n) {
entry:
  %whole = and i64 %n, -4
  %few = icmp eq i64 %whole, 0
  br i1 %few, label %loop, label %check
check:
  %from = ptrtoint ptr %a to i64
  %to = ptrtoint ptr %b to i64
  %gap = sub i64 %to, %from
  %far = add i64 %gap, 4096
  %near = icmp ult i64 %far, 8192
  br i1 %near, label %loop, label %wide
wide:
  %w = phi i64 [ 0, %check ], [ %on, %wide ]
  %we = getelementptr inbounds i32, ptr %a, i64 %w
  %wf = getelementptr inbounds i32, ptr %b, i64 %w
  %v = load <4 x i32>, ptr %we, align 4, !alias.scope !0
  store <4 x i32> %v, ptr %wf, align 4, !noalias !0
  %on = add i64 %w, 4
  %all = icmp eq i64 %on, %whole
  br i1 %all, label %middle, label %wide
middle:
  %even = icmp eq i64 %whole, %n
  br i1 %even, label %done, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %check ], [ %whole, %middle ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
