; expect: invalid
; One lane of the stored vector is the slot.
declare void @g()

define i32 @src(ptr %p) {
  %x = alloca i32, align 4
  %w = insertelement <2 x ptr> zeroinitializer, ptr %x, i32 1
  store <2 x ptr> %w, ptr %p, align 8
  store i32 1, ptr %x, align 4
  call void @g()
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %x = alloca i32, align 4
  %w = insertelement <2 x ptr> zeroinitializer, ptr %x, i32 1
  store <2 x ptr> %w, ptr %p, align 8
  store i32 1, ptr %x, align 4
  call void @g()
  %v = load i32, ptr %x, align 4
  ret i32 1
}
