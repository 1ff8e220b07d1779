target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  ret i32 %value
}

define i32 @dereferenceable(ptr align 4 %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  ret i32 %value
}

define i32 @noalias-holds(ptr align 4 dereferenceable(4) %p, ptr noalias %q, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  store i8 0, ptr %q
  ret i32 %value
}

define i32 @not-volatile(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load volatile i32, ptr %p
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  ret i32 %value
}

define i32 @alignment-holds(ptr dereferenceable(4) %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  ret i32 %value
}

define i32 @metadata-holds(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %got = load i32, ptr %p, !noundef !0
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %got, %then ]
  ret i32 %value
}

!0 = !{}
