; expect: valid
; Freeing null does nothing.
declare void @free(ptr)

define void @src(ptr %p) {
  %c = icmp ne ptr %p, null
  br i1 %c, label %then, label %done
then:
  call void @free(ptr %p)
  br label %done
done:
  ret void
}

define void @tgt(ptr %p) {
  call void @free(ptr %p)
  ret void
}
