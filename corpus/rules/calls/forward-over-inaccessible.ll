; expect: valid
; The callee touches only memory of its own.
declare void @g()

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() nosync memory(inaccessiblemem: readwrite)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() nosync memory(inaccessiblemem: readwrite)
  %v = load i32, ptr %p, align 4
  ret i32 1
}
