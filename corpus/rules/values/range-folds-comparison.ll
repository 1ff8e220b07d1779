; expect: valid
; The value is below 10, or poison.

define i1 @src(ptr %p) {
  %v = load i32, ptr %p, align 4, !range !30
  %c = icmp ult i32 %v, 10
  ret i1 %c
}

define i1 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4, !range !30
  %c = icmp ult i32 %v, 10
  ret i1 true
}

!30 = !{i32 0, i32 10}
