target triple = "x86_64-unknown-linux-gnu"

declare void @unknown(ptr)

define i32 @fires(i64 %i, <4 x i32> %v) {
  %array = alloca [4 x i32]
  store <4 x i32> %v, ptr %array, align 4
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @fires-on-subvector(i64 %i, i32 %n, <4 x i32> %v) {
  %array = alloca [4 x i32]
  store <4 x i32> %v, ptr %array, align 4
  %part = getelementptr inbounds i32, ptr %array, i32 %n
  store <2 x i32> <i32 1, i32 2>, ptr %part, align 4
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  %got = load i32, ptr %at
  ret i32 %got
}

define void @fires-on-fields(ptr %p, i32 %x) {
  %pair = alloca { ptr, i32 }
  %count = getelementptr inbounds i8, ptr %pair, i64 8
  store ptr %p, ptr %pair
  store i32 %x, ptr %count
  %to = load ptr, ptr %pair
  %what = load i32, ptr %count
  store i32 %what, ptr %to
  ret void
}

define i32 @fires-in-loop() {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %loop
loop:
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  %done = icmp eq i32 %new, 3
  br i1 %done, label %exit, label %loop
exit:
  %last = load i32, ptr %slot
  ret i32 %last
}

define i32 @not-captured(i64 %i, <4 x i32> %v) {
  %array = alloca [4 x i32]
  store <4 x i32> %v, ptr %array, align 4
  call void @unknown(ptr %array)
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @not-volatile(i64 %i, <4 x i32> %v) {
  %array = alloca [4 x i32]
  store volatile <4 x i32> %v, ptr %array, align 4
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @index-cannot-wrap(i64 %i, <4 x i32> %v) {
  %array = alloca [4 x i32]
  store <4 x i32> %v, ptr %array, align 4
  %at = getelementptr i32, ptr %array, i64 %i
  %got = load i32, ptr %at
  ret i32 %got
}
