; expect: valid
; The branch tests the low bits.

define void @src(ptr %p) {
  %i = ptrtoint ptr %p to i64
  %m = and i64 %i, 7
  %c = icmp eq i64 %m, 0
  br i1 %c, label %then, label %done
then:
  store i64 0, ptr %p, align 1
  br label %done
done:
  ret void
}

define void @tgt(ptr %p) {
  %i = ptrtoint ptr %p to i64
  %m = and i64 %i, 7
  %c = icmp eq i64 %m, 0
  br i1 %c, label %then, label %done
then:
  store i64 0, ptr %p, align 8
  br label %done
done:
  ret void
}
