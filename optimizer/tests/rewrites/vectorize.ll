target triple = "x86_64-unknown-linux-gnu"

@pairs = external global [0 x i32]
@firsts = external global [0 x i32]

define void @fires(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  %y = add i32 %x, 1
  store i32 %y, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @fires-interleaved(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %e = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  %o = getelementptr inbounds i32, ptr %e, i64 1
  %x = load i32, ptr %e, align 4
  %y = load i32, ptr %o, align 4
  store i32 %y, ptr %e, align 4
  store i32 %x, ptr %o, align 4
  %next = add nuw i64 %i, 1
  br label %loop
done:
  ret void
}

define void @not-volatile(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  %y = add i32 %x, 1
  store volatile i32 %y, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @far-enough(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %e, i64 3
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @overlap-checked(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %f = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %e, align 4
  %y = add i32 %x, 1
  store i32 %y, ptr %f, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @no-gap(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  store i32 0, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @dereferenceable(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %e = getelementptr [2 x i32], ptr @pairs, i64 %i
  %f = getelementptr i32, ptr @firsts, i64 %i
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
  %next = add nuw i64 %i, 1
  br label %loop
done:
  ret void
}

define void @index-cannot-wrap(ptr %a, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i8 %i
  store i32 0, ptr %e, align 4
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @alignment-holds(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
