; expect: valid
; With 32-bit pointers an offset of 2^32 is none.
target datalayout = "e-p:32:32"

define i8 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4294967296
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %v = load i8, ptr %p, align 1
  ret i8 %v
}
