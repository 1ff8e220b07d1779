target triple = "x86_64-unknown-linux-gnu"

declare void @unknown(ptr)

define void @fires() {
  %local = alloca i32
  call void @unknown(ptr %local)
  store i32 1, ptr %local
  ret void
}

define void @is-local(ptr noalias %p) {
  store i32 1, ptr %p
  ret void
}

define void @not-volatile() {
  %local = alloca i32
  call void @unknown(ptr %local)
  store volatile i32 1, ptr %local
  ret void
}

define i32 @no-read-between() {
  %local = alloca i32
  call void @unknown(ptr %local)
  store i32 1, ptr %local
  %seen = load i32, ptr %local
  ret i32 %seen
}
