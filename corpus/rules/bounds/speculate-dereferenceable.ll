; expect: valid
; The bytes are there and aligned on both paths.

define i32 @src(i1 %c, ptr align 4 dereferenceable(4) %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %v = load i32, ptr %p, align 4
  br label %done
done:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @tgt(i1 %c, ptr align 4 dereferenceable(4) %p) {
entry:
  %v = load i32, ptr %p, align 4
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
