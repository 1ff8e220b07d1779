; expect: invalid
; Lane 0 is the high half of the integer.
target datalayout = "E"

define i32 @src(i64 %x) {
  %w = bitcast i64 %x to <2 x i32>
  %v = extractelement <2 x i32> %w, i32 0
  ret i32 %v
}

define i32 @tgt(i64 %x) {
  %v = trunc i64 %x to i32
  ret i32 %v
}
