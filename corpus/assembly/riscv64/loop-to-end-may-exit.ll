; expect: invalid
; With a count of 2^62 + 1 and a zero in the second word, the code ends after one word and the source after two.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %e = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %e, align 4
  store i32 1, ptr %e, align 4
  %found = icmp eq i32 %x, 0
  br i1 %found, label %done, label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
