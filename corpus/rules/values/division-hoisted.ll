; expect: invalid
; The divisor may be zero when the branch is not taken.

define void @src(ptr %p, i32 %x, i32 %y) {
  %c = icmp ne i32 %y, 0
  br i1 %c, label %then, label %done
then:
  %d = udiv i32 %x, %y
  store i32 %d, ptr %p, align 4
  br label %done
done:
  ret void
}

define void @tgt(ptr %p, i32 %x, i32 %y) {
  %c = icmp ne i32 %y, 0
  %d = udiv i32 %x, %y
  br i1 %c, label %then, label %done
then:
  store i32 %d, ptr %p, align 4
  br label %done
done:
  ret void
}
