target triple = "x86_64-unknown-linux-gnu"

@table = private constant { i16, ptr } { i16 258, ptr getelementptr (i8, ptr @zeros, i64 4) }
@zeros = weak global [2 x i32] zeroinitializer

declare i32 @callee(ptr, <2 x i16>, i128)
declare void @llvm.trap()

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

define float @refused_arithmetic(float %x) {
  %r = fadd float %x, %x
  ret float %r
}

define void @refused_alloca(i64 %n) {
  %a = alloca i8, i64 %n
  ret void
}

define void @refused_call(ptr %f) {
  call void %f()
  ret void
}

define void @refused_vector(<8 x i32> %v) {
  ret void
}

define void @refused_intrinsic() {
  call void @llvm.trap()
  ret void
}

define fastcc void @refused_convention() {
  ret void
}
