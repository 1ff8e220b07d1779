; expect: valid
; A plain store falls between the pieces of a volatile one.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) "target-features"="+strict-align" {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 7, ptr %q, align 1
  store volatile i16 %x, ptr %p, align 1
  ret void
}
