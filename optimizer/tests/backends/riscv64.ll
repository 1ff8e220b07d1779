target triple = "riscv64-unknown-linux-gnu"

declare i32 @callee(ptr, <2 x i16>, i128)

define i8 @atomics(ptr %p, i32 %x, i8 %b) {
  %a = load atomic i32, ptr %p acquire, align 4
  %n = atomicrmw umax ptr %p, i32 %a release, align 4
  %c = cmpxchg ptr %p, i32 %n, i32 %x seq_cst acquire, align 4
  fence seq_cst
  %o = atomicrmw add ptr %p, i8 %b monotonic, align 1
  ret i8 %o
}

define i32 @calls(i1 %c, <2 x i16> %v, i128 %wide) {
entry:
  %local = alloca i64, align 8
  br i1 %c, label %then, label %end
then:
  %got = call i32 @callee(ptr %local, <2 x i16> %v, i128 %wide)
  br label %end
end:
  %r = phi i32 [ %got, %then ], [ 7, %entry ]
  ret i32 %r
}
