; expect: valid
; The pad only passes the exception on.
declare void @g()
declare i32 @personality(...)

define void @src() personality ptr @personality {
  invoke void @g() to label %ok unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
ok:
  ret void
}

define void @tgt() personality ptr @personality {
  call void @g()
  ret void
}
