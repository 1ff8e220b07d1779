; expect: valid
; The frozen condition is defined.

define i32 @src(i1 %c) {
  %r = select i1 %c, i32 1, i32 2
  ret i32 %r
}

define i32 @tgt(i1 %c) {
entry:
  %f = freeze i1 %c
  br i1 %f, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %r
}
