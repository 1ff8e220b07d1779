target triple = "x86_64-unknown-linux-gnu"

define i64 @fires(ptr %p, i1 %c) {
entry:
  %narrow = load i16, ptr %p
  br i1 %c, label %then, label %else
then:
  %wide = sext i16 %narrow to i64
  ret i64 %wide
else:
  ret i64 0
}
