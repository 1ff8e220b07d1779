; expect: valid
; Lane 0 is at the lowest address in either byte order.
target datalayout = "E"

define i32 @src(ptr %p) {
  %w = load <2 x i32>, ptr %p, align 4
  %v = extractelement <2 x i32> %w, i32 0
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
