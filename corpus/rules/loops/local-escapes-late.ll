; expect: never-valid
; From iteration 100,000 on, @f can change the local.

define i32 @src(i64 %n) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @f(ptr null)
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  call void @keep(ptr %p)
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @tgt(i64 %n) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @f(ptr null)
  %late = icmp eq i64 %i, 100000
  br i1 %late, label %rare, label %latch
rare:
  call void @keep(ptr %p)
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 1
}

declare void @f(ptr) nounwind willreturn
declare void @keep(ptr) nounwind willreturn nosync memory(inaccessiblemem: write)
