; expect: valid
; Each register keeps step with the source, for any count.
target triple = "nvptx64-nvidia-cuda"

define i32 @f(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %index = sext i32 %i to i64
  %e = getelementptr inbounds i32, ptr %a, i64 %index
  %f = getelementptr inbounds i32, ptr %b, i64 %index
  %x = load i32, ptr %e, align 4
  store i32 %x, ptr %f, align 4
  %added = add nsw i32 %sum, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %added
}
