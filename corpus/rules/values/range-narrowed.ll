; expect: invalid
; 15 becomes poison.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4, !range !31
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4, !range !30
  ret i32 %v
}

!30 = !{i32 0, i32 10}
!31 = !{i32 0, i32 20}
