; expect: valid
; The assembly is from `llc-22 -mtriple=x86_64-unknown-linux-gnu -O2 -x86-disable-avoid-SFB`.
target triple = "x86_64-unknown-linux-gnu"

define void @snapshot(ptr noalias %device, ptr noalias %out, i32 %command) {
  %ctl = getelementptr i8, ptr %device, i64 8
  store i32 %command, ptr %ctl, align 4
  %state = load volatile <2 x i64>, ptr %device, align 8
  store volatile <2 x i64> %state, ptr %out, align 8
  ret void
}
