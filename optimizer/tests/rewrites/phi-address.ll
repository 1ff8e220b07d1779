target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %r
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @not-volatile(ptr %p, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load volatile i32, ptr %r
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @no-clobber-between(ptr %p, ptr %q, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %r
  store i8 1, ptr %q
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @no-sync-between(ptr %p, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %r
  fence release
  fence acquire
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @alignment-holds(ptr %p, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %r, align 1
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @metadata-holds(ptr %p, ptr %r, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %r, !range !1
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

!1 = !{i32 0, i32 10}
