; expect: never-invalid
; Bytes that a load without `volatile` reads are not those of a device.
define i32 @src() {
  %a = alloca i32
  store i32 0, ptr %a
  %v = load atomic volatile i32, ptr %a monotonic, align 4
  %w = load atomic i32, ptr %a unordered, align 4
  ret i32 %w
}

define i32 @tgt() {
  %a = alloca i32
  store i32 0, ptr %a
  %v = load atomic volatile i32, ptr %a monotonic, align 4
  ret i32 %v
}
