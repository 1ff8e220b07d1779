; expect: never-invalid
; GVN does this. Only a pointer that has an object's provenance and the address 0 could tell.

define void @src(ptr noundef %out, ptr noundef %p) {
  %is_null = icmp eq ptr %p, null
  br i1 %is_null, label %then, label %done
then:
  store ptr %p, ptr %out, align 8
  br label %done
done:
  ret void
}

define void @tgt(ptr noundef %out, ptr noundef %p) {
  %is_null = icmp eq ptr %p, null
  br i1 %is_null, label %then, label %done
then:
  store ptr null, ptr %out, align 8
  br label %done
done:
  ret void
}
