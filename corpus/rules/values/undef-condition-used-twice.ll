; expect: never-valid
; One condition chooses both lanes in the source. In the target, each use of it may see another value.

define <2 x i8> @src(i1 %c) {
  %r = select i1 %c, <2 x i8> <i8 1, i8 1>, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}

define <2 x i8> @tgt(i1 %c) {
  %z = zext i1 %c to i8
  %a = insertelement <2 x i8> poison, i8 %z, i32 0
  %r = insertelement <2 x i8> %a, i8 %z, i32 1
  ret <2 x i8> %r
}
