; expect: invalid
; The pad's store is skipped.
declare void @g()
declare i32 @personality(...)

define void @src(ptr %p) personality ptr @personality {
  invoke void @g() to label %ok unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  store i32 1, ptr %p, align 4
  resume { ptr, i32 } %e
ok:
  ret void
}

define void @tgt(ptr %p) personality ptr @personality {
  call void @g()
  ret void
}
