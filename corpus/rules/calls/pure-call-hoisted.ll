; expect: invalid
; A call that is not speculatable may be undefined for these arguments.
declare i32 @num(ptr)

define i32 @src(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(none)
  br label %done
done:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @tgt(i1 %c, ptr %p) {
entry:
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(none)
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
