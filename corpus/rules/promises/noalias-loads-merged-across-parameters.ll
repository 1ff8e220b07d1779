; expect: invalid
; Equal pointers may not be mixed once one is written through.
@data = external global i32, align 4

define void @src(ptr noalias %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %then, label %done
then:
  store i32 1, ptr %p, align 4
  %v = load i32, ptr %p, align 4
  store i32 %v, ptr @data, align 4
  br label %done
done:
  ret void
}

define void @tgt(ptr noalias %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %then, label %done
then:
  store i32 1, ptr %p, align 4
  %v = load i32, ptr %q, align 4
  store i32 %v, ptr @data, align 4
  br label %done
done:
  ret void
}
