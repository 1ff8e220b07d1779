; Both arms store to the place that is loaded after them.

define i64 @diamond(ptr %p, ptr noalias %log, i1 %c, i64 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  store i64 %x, ptr %p, align 8
  store i8 1, ptr %log, align 1
  br label %join
else:
  store i64 0, ptr %p, align 8
  br label %join
join:
  %v = load i64, ptr %p, align 8
  ret i64 %v
}
