; expect: valid
; The target tests once before the loop, and then at its bottom.

define i32 @src(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %e = getelementptr inbounds i32, ptr %a, i32 %i
  %x = load i32, ptr %e, align 4
  %t = add i32 %s, %x
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}

define i32 @tgt(ptr %a, i32 %n) {
entry:
  %any = icmp slt i32 0, %n
  br i1 %any, label %body, label %done
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %e = getelementptr inbounds i32, ptr %a, i32 %i
  %x = load i32, ptr %e, align 4
  %t = add i32 %s, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}
