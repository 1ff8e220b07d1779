target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)
declare void @free(ptr)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)

define void @fires(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

define void @fires-in-both-arms(ptr %p, i1 %c) {
entry:
  store i32 1, ptr %p
  br i1 %c, label %then, label %else
then:
  store i32 2, ptr %p
  br label %join
else:
  store i64 3, ptr %p
  br label %join
join:
  ret void
}

define void @fires-before-free(ptr %p) {
  store i32 1, ptr %p
  call void @free(ptr %p)
  ret void
}

define void @fires-on-masked(ptr %p, <4 x i32> %v, <4 x i1> noundef %m) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, i32 16, <4 x i1> %m)
  ret void
}

define void @covered(ptr %p) {
  store i32 1, ptr %p
  store i16 2, ptr %p
  ret void
}

define void @not-volatile(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

define void @not-atomic(ptr %p) {
  store atomic i32 1, ptr %p seq_cst, align 4
  store i32 2, ptr %p
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %seen = load i32, ptr %q
  store i32 2, ptr %p
  ret i32 %seen
}

define void @no-exit-between(ptr %p) {
  store i32 1, ptr %p
  call void @may_exit()
  store i32 2, ptr %p
  ret void
}

define void @no-handover-between(ptr %p) {
  store i32 1, ptr %p
  fence release
  fence acquire
  store i32 2, ptr %p
  ret void
}
