; expect: valid
; No other thread can reach the slot.

define i32 @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  %o = atomicrmw add ptr %a, i32 2 monotonic, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  ret i32 3
}
