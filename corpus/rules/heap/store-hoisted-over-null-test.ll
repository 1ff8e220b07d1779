; expect: invalid
; The allocation may fail.
declare noalias ptr @malloc(i64)

define ptr @src() {
  %p = call ptr @malloc(i64 4)
  %c = icmp ne ptr %p, null
  br i1 %c, label %then, label %done
then:
  store i8 1, ptr %p, align 1
  br label %done
done:
  ret ptr %p
}

define ptr @tgt() {
  %p = call ptr @malloc(i64 4)
  store i8 1, ptr %p, align 1
  %c = icmp ne ptr %p, null
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  ret ptr %p
}
