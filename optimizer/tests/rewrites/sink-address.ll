target triple = "x86_64-unknown-linux-gnu"

define void @fires(ptr %p, i1 %c) {
entry:
  %at = getelementptr inbounds i8, ptr %p, i64 8
  br i1 %c, label %then, label %join
then:
  store i32 0, ptr %at
  br label %join
join:
  ret void
}
