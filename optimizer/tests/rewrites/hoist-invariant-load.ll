target triple = "x86_64-unknown-linux-gnu"

@table = global i32 0, align 4
@loose = global i32 0, align 1
@port = external global i32

define void @fires(ptr noalias %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @fires-speculated(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %x = load i32, ptr @table, align 4
  store volatile i32 %x, ptr @port, align 4
  %next = add nuw i64 %i, 1
  br label %loop
done:
  ret void
}

define void @not-volatile(ptr noalias %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @no-clobber-between(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @no-sync-between(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr @table, align 4
  store volatile i32 %x, ptr @port, align 4
  fence acquire
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @no-exit-between(ptr noalias %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @leave()
  %x = load i32, ptr %p, align 4
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %e, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @dereferenceable(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %x = load i32, ptr getelementptr (i8, ptr @table, i64 4), align 4
  store volatile i32 %x, ptr @port, align 4
  %next = add nuw i64 %i, 1
  br label %loop
done:
  ret void
}

define void @alignment-holds(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %x = load i32, ptr @loose, align 4
  store volatile i32 %x, ptr @port, align 4
  %next = add nuw i64 %i, 1
  br label %loop
done:
  ret void
}

declare void @leave() memory(none)
