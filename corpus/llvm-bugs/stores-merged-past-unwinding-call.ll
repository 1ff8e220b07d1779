; expect: invalid memory
; Found by ldst; no report is known.
; Two stores become one below a call that writes nothing but may unwind.
; @tgt is the output of `opt-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

declare i32 @callee0() local_unnamed_addr #0

define void @src(ptr %p0) local_unnamed_addr #1 {
entry:
  %v2 = getelementptr i32, ptr %p0, i64 6
  store i32 0, ptr %v2, align 1
  %v4 = call i32 @callee0()
  %v5 = getelementptr i8, ptr %p0, i64 28
  store i32 0, ptr %v5, align 4
  ret void
}

define void @tgt(ptr writeonly captures(none) initializes((24, 32)) %p0) local_unnamed_addr #2 {
entry:
  %v2 = getelementptr i8, ptr %p0, i64 24
  %v4 = tail call i32 @callee0()
  store <2 x i32> zeroinitializer, ptr %v2, align 1
  ret void
}

attributes #0 = { nofree nosync memory(none) }
attributes #1 = { noinline optnone }
attributes #2 = { nofree nosync memory(argmem: write) }
