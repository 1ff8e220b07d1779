target triple = "riscv64-unknown-linux-gnu"

@g = global i64 0
declare void @other()
declare void @take(i64)

define void @fires() {
  call void @take(i64 81985529216486895)
  store volatile i64 4660, ptr @g, align 8
  call void @other()
  store volatile i64 4660, ptr @g, align 8
  ret void
}

define i64 @fires-on-a-parameter(i64, i64, i64, i64, i64, i64, i64, i64, i64 %last) {
  call void @take(i64 %last)
  ret i64 %last
}

define i64 @is-invariant(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  call void @other()
  %at2 = getelementptr inbounds i8, ptr %p, i32 8
  %v2 = load i64, ptr %at2, align 8
  %r = sub i64 %v1, %v2
  store i64 %r, ptr %p, align 8
  ret i64 %r
}
