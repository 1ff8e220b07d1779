target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
entry:
  br i1 false, label %then, label %join
then:
  store i32 1, ptr %p
  br label %join
join:
  %which = phi i32 [ 0, %entry ], [ 1, %then ]
  ret i32 %which
}

define i32 @fires-on-switch() {
entry:
  switch i32 2, label %other [ i32 1, label %join i32 2, label %join ]
other:
  br label %join
join:
  %which = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %other ]
  ret i32 %which
}
