; expect: valid
; Adding zero and or-ing zero are the same.

define i32 @src(ptr %p) {
  %o = atomicrmw add ptr %p, i32 0 acquire, align 4
  ret i32 %o
}

define i32 @tgt(ptr %p) {
  %o = atomicrmw or ptr %p, i32 0 acquire, align 4
  ret i32 %o
}
