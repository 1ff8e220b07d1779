; expect: valid
; The inner loop is one update, and the outer one is the source's.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %count, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = atomicrmw add ptr %count, i64 %i release, align 8
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
