; expect: invalid
; Equal addresses may have different provenance.

define void @src(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %then, label %done
then:
  store i8 1, ptr %p, align 1
  br label %done
done:
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %then, label %done
then:
  store i8 1, ptr %q, align 1
  br label %done
done:
  ret void
}
