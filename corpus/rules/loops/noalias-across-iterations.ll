; expect: never-valid
; The new load of %p breaks its promise if any iteration wrote there through %a.

define void @src(ptr noalias dereferenceable(4) align 4 %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %g = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %g, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tgt(ptr noalias dereferenceable(4) align 4 %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %g = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %g, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  %x = load i32, ptr %p, align 4
  ret void
}
