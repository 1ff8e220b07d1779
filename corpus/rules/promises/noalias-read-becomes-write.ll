; expect: invalid
; The parameters may be equal while both are only read.
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define i8 @src(ptr noalias writable dereferenceable(1) %p, ptr %q) {
  %a = load i8, ptr %p, align 1
  %b = load i8, ptr %q, align 1
  %r = add i8 %a, %b
  ret i8 %r
}

define i8 @tgt(ptr noalias writable dereferenceable(1) %p, ptr %q) {
  %a = load i8, ptr %p, align 1
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 1, i1 false)
  %b = load i8, ptr %q, align 1
  %r = add i8 %a, %b
  ret i8 %r
}
