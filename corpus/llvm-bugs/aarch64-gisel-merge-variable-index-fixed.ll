; expect: valid
; The assembly is from `llc-22 -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel`.
target triple = "aarch64-unknown-linux-gnu"

define void @mark_two(ptr %row, i64 %col) {
  %any = getelementptr i16, ptr %row, i64 %col
  %second = getelementptr i16, ptr %row, i64 1
  store i16 17, ptr %any, align 2
  store i16 34, ptr %second, align 2
  ret void
}
