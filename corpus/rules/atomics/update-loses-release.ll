; expect: invalid
; The update no longer publishes the store.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  %o = atomicrmw add ptr @flag, i32 1 acq_rel, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  %o = atomicrmw add ptr @flag, i32 1 acquire, align 4
  ret void
}
