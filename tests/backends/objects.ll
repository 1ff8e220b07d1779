; The memory of the called programs, with room for a hundred objects.

@objects = global [1024000 x i64] zeroinitializer, align 4096

; Adds so many words to a checksum, and gives each its first value again.
define i64 @sweep(i64 %start, i64 %words) {
entry:
  br label %test
test:
  %index = phi i64 [ 0, %entry ], [ %next, %step ]
  %sum = phi i64 [ %start, %entry ], [ %added, %step ]
  %more = icmp ult i64 %index, %words
  br i1 %more, label %step, label %end
step:
  %at = getelementptr i64, ptr @objects, i64 %index
  %word = load i64, ptr %at
  %scaled = mul i64 %sum, 1000003
  %added = add i64 %scaled, %word
  %next = add i64 %index, 1
  %first = mul i64 %next, -7046029254386353131
  store i64 %first, ptr %at
  br label %test
end:
  ret i64 %sum
}

