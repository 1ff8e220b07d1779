; expect: invalid
; The result may be the slot.
declare ptr @next(ptr)

define i32 @src() {
  %a = alloca i32, align 4
  %q = call ptr @next(ptr captures(ret: address, provenance) %a) nounwind willreturn nosync memory(none)
  store i32 1, ptr %a, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  %q = call ptr @next(ptr captures(ret: address, provenance) %a) nounwind willreturn nosync memory(none)
  store i32 1, ptr %a, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 1
}
