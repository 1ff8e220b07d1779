; expect: invalid race
; A plain store sinks below a release store to pair with a later one, so a thread that acquires may not see it.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i32 %i, i32 %x) {
  %j = and i32 %i, 1
  %base = getelementptr inbounds i32, ptr %p, i32 %j
  %first = getelementptr i32, ptr %base, i64 2
  %second = getelementptr i32, ptr %base, i64 3
  %flag = getelementptr inbounds i32, ptr %p, i64 7
  store i32 %x, ptr %first, align 4
  store atomic i32 50, ptr %flag release, align 4
  store i32 -65536, ptr %second, align 4
  ret void
}
