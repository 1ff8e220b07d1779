; expect: valid
; The callee cannot reach the slot.
declare void @g()
declare i32 @personality(...)

define i32 @src() personality ptr @personality {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  invoke void @g() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() personality ptr @personality {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  invoke void @g() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %v = load i32, ptr %a, align 4
  ret i32 1
}
