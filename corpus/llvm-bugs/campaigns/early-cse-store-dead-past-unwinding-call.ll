; expect: invalid
; A store is dropped as dead although a `readnone` call after it may unwind.
; The target is from `opt-19 -S -passes=early-cse`.
declare i32 @f.callee0() readnone

define void @src(ptr %p0, ptr %v0) {
entry:
  store ptr %p0, ptr %v0, align 8
  %v2 = call i32 @f.callee0()
  store ptr %p0, ptr %v0, align 16
  ret void
}

define void @tgt(ptr %p0, ptr %v0) {
entry:
  %v2 = call i32 @f.callee0()
  store ptr %p0, ptr %v0, align 16
  ret void
}
