; expect: valid
; The compiler answers `llvm.is.constant`.

define i8 @src(i8 %x) {
  %known = call i1 @llvm.is.constant.i8(i8 %x)
  %r = select i1 %known, i8 1, i8 %x
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
