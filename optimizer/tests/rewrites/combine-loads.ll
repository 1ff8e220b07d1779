target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define i32 @fires(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @fires-over-release(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  fence release
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @fires-across-a-gap(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 12
  %first = load i32, ptr %p, align 8
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i8 @fires-on-mixed-sizes(ptr %p, ptr %q) {
  %whole = load i32, ptr %p
  %low = load i8, ptr %p
  store i32 %whole, ptr %q
  ret i8 %low
}

define i32 @not-volatile(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  %second = load volatile i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @not-atomic(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  %second = load atomic i32, ptr %next seq_cst, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-clobber-between(ptr %p, ptr %q) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  store i8 1, ptr %q
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-acquire-between(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  fence acquire
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-exit-between(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  call void @may_exit()
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @dereferenceable(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 16
  %second = load i32, ptr %next
  %last = getelementptr inbounds i8, ptr %p, i64 8
  %third = load i32, ptr %last
  %part = add i32 %first, %third
  %sum = add i32 %part, %second
  ret i32 %sum
}

define i32 @noalias-holds(ptr %p, ptr noalias %q) {
  %next = getelementptr inbounds i8, ptr %p, i64 12
  %first = load i32, ptr %p, align 16
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  store i32 0, ptr %q
  ret i32 %sum
}

define i32 @alignment-holds(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 4
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @metadata-holds(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8, !noundef !0
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define ptr @keeps-provenance(ptr %p, ptr %q) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  %first = load i64, ptr %p, align 16
  %second = load ptr, ptr %next
  store i64 %first, ptr %q
  ret ptr %second
}

!0 = !{}
