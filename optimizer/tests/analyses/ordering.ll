; The last load is forwarded in the functions named `yes-`, and stays in those named `no-`.
target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)
declare void @unknown(ptr)

define i32 @yes-acquire(ptr %p) {
  store i32 7, ptr %p
  fence acquire
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-release(ptr %p) {
  store i32 7, ptr %p
  fence release
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-acquire-then-release(ptr %p) {
  store i32 7, ptr %p
  fence acquire
  fence release
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-release-then-acquire(ptr %p) {
  store i32 7, ptr %p
  fence release
  fence acquire
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-sequential-fence(ptr %p) {
  store i32 7, ptr %p
  fence seq_cst
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-noalias(ptr noalias %p) {
  store i32 7, ptr %p
  fence seq_cst
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-volatile-store(ptr %p) {
  store volatile i32 7, ptr %p
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-atomic-store(ptr %p) {
  store atomic i32 7, ptr %p monotonic, align 4
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-atomic-store-and-acquire(ptr %p) {
  store atomic i32 7, ptr %p monotonic, align 4
  fence acquire
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-volatile-load(ptr %p, ptr %q) {
  store i32 7, ptr %p
  %device = load volatile i32, ptr %q
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-unknown-call(ptr %p) {
  store i32 7, ptr %p
  call void @unknown(ptr null)
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-call-without-memory(ptr %p) {
  store i32 7, ptr %p
  call void @may_exit()
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-handover-around-loop(ptr %p, i1 %c) {
entry:
  store i32 7, ptr %p
  br label %loop
loop:
  fence acquire
  fence release
  br i1 %c, label %loop, label %exit
exit:
  %got = load i32, ptr %p
  ret i32 %got
}
