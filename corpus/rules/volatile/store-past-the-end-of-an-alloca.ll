; expect: never-invalid
; No device lies next to an alloca.
target triple = "aarch64-unknown-linux-gnu"

define void @src(<4 x float> %v15) {
entry:
  %v13 = alloca [8 x i32], align 16
  %0 = getelementptr i8, ptr %v13, i64 32
  store volatile <4 x float> %v15, ptr %0, align 16
  ret void
}

define void @tgt(<4 x float> %v15) {
entry:
  ret void
}
