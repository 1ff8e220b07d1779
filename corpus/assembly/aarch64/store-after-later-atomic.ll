; expect: valid
; The first store may follow the unordered load. It is still before the fence.
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p, i64 %x) {
  store i64 %x, ptr %p, align 8
  %q = getelementptr i8, ptr %p, i64 29
  %v = load atomic i8, ptr %q unordered, align 1
  fence release
  store i8 0, ptr %p, align 1
  ret i8 %v
}
