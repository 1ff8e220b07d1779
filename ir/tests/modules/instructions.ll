; Every instruction that has its own representation.
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, %inner }
%inner = type <{ i8, [2 x i64] }>
%unused = type { i8 }

declare i32 @printf(ptr, ...)
declare i32 @personality(...)
declare fastcc void @callee(ptr byval(%pair) align 8, i8 signext)

define i32 @arithmetic(i32 %a, i32, float %x) {
  %2 = add nuw nsw i32 %a, %0
  %"a b" = lshr exact i32 %2, 1
  %7 = or disjoint i32 %"a b", -1
  icmp samesign ult i32 %7, 4294967295
  %f = fadd fast float %x, 1.5
  %g = fneg nnan nsz float %f
  %c = fcmp ninf une float %g, 0x7FF8000000000000
  %s = select i1 %c, i32 %7, i32 u0xFF
  %w = zext nneg i32 %s to i200
  %m = mul i200 %w, -340282366920938463463374607431768211457
  %t = trunc nuw i200 %m to i32
  %z = freeze i32 %t
  ret i32 %z
}

define <4 x i16> @aggregates(<2 x i16> %v, %pair %p, <vscale x 2 x i8> %s) {
  %e = extractelement <2 x i16> %v, i64 1
  %i = insertelement <2 x i16> splat (i16 7), i16 %e, i32 0
  %r = shufflevector <2 x i16> %i, <2 x i16> %v, <4 x i32> <i32 3, i32 undef, i32 poison, i32 0>
  %b = shufflevector <vscale x 2 x i8> %s, <vscale x 2 x i8> poison, <vscale x 4 x i32> zeroinitializer
  %x = extractvalue %pair %p, 1, 1, 0
  %y = insertvalue %pair %p, i8 3, 1, 0
  ret <4 x i16> %r
}

define void @memory(ptr %p, ptr addrspace(1) %q, <2 x i64> %offsets, i32 %n) {
  %a = alloca %pair
  %b = alloca i8, i32 %n, align 16
  %e = alloca swifterror ptr
  %f = getelementptr inbounds nuw %pair, ptr %a, i64 0, i32 1, i32 1, i32 %n
  %many = getelementptr nusw i32, ptr %p, <2 x i64> %offsets
  %v = load i64, ptr %f
  store volatile i64 %v, ptr addrspace(1) %q, align 1
  %w = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic i32 %w, ptr %p release, align 8
  %old = atomicrmw volatile uinc_wrap ptr %p, i32 1 acq_rel
  %x = cmpxchg weak ptr %p, ptr null, ptr %b seq_cst monotonic
  fence syncscope("agent") seq_cst
  %flat = addrspacecast ptr addrspace(1) %q to ptr
  ret void
}

define i32 @control(i32 %n, ptr %p) personality ptr @personality {
entry:
  switch i32 %n, label %loop [ i32 0, label %0  i32 -1, label %0 ]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 false, label %loop, label %0
0:
  %r = invoke i32 (ptr, ...) @printf(ptr %p, i32 %n) to label %done unwind label %"1"
"1":
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
done:
  notail call fastcc void @callee(ptr byval(%pair) align 8 %p, i8 signext 1) nounwind [ "deopt"(i32 1), "tag"() ]
  %m = call i32 @llvm.smax.i32(i32 %r, i32 0)
  ret i32 %m
  unreachable
}

define i32 @forwards(ptr %p, ...) {
  %r = musttail call i32 (ptr, ...) @printf(ptr %p, ...)
  ret i32 %r
}
