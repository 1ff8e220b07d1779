; expect: valid
; The bytes are as if stored back on entry, so no other thread is using them.

define void @src(ptr writable dereferenceable(2) align 2 %p, i1 noundef %c) {
  br i1 %c, label %set, label %done
set:
  store i16 7, ptr %p
  br label %done
done:
  ret void
}

define void @tgt(ptr writable dereferenceable(2) align 2 %p, i1 noundef %c) {
  %old = load <2 x i8>, ptr %p, align 1
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 2, i1 false)
  br i1 %c, label %set, label %done
set:
  store i16 7, ptr %p
  br label %done
done:
  ret void
}
