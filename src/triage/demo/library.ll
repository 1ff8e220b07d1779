; The functions of the C library that compiled code calls.

define ptr @memset(ptr %to, i32 %value, i64 %length) {
entry:
  %byte = trunc i32 %value to i8
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i64 %done, %length
  br i1 %more, label %step, label %end
step:
  %at = getelementptr i8, ptr %to, i64 %done
  store i8 %byte, ptr %at
  %next = add i64 %done, 1
  br label %test
end:
  ret ptr %to
}

define ptr @memmove(ptr %to, ptr %from, i64 %length) {
entry:
  %backward = icmp ugt ptr %to, %from
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i64 %done, %length
  br i1 %more, label %step, label %end
step:
  %next = add i64 %done, 1
  %mirrored = sub i64 %length, %next
  %index = select i1 %backward, i64 %mirrored, i64 %done
  %source = getelementptr i8, ptr %from, i64 %index
  %byte = load i8, ptr %source
  %at = getelementptr i8, ptr %to, i64 %index
  store i8 %byte, ptr %at
  br label %test
end:
  ret ptr %to
}

define ptr @memcpy(ptr %to, ptr %from, i64 %length) {
  %moved = call ptr @memmove(ptr %to, ptr %from, i64 %length)
  ret ptr %moved
}

