; expect: invalid
; The location may change when the load is skipped.

define i32 @src(ptr align 4 dereferenceable(4) %p, i1 %c) {
  br i1 %c, label %then, label %done
then:
  %v = load i32, ptr %p, align 4, !invariant.load !0
  ret i32 %v
done:
  store i32 1, ptr %p, align 4
  ret i32 0
}

define i32 @tgt(ptr align 4 dereferenceable(4) %p, i1 %c) {
  %v = load i32, ptr %p, align 4, !invariant.load !0
  br i1 %c, label %then, label %done
then:
  ret i32 %v
done:
  store i32 1, ptr %p, align 4
  ret i32 0
}

!0 = !{}
