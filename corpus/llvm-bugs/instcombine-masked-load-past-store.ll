; expect: invalid
; https://github.com/llvm/llvm-project/issues/215453
; InstCombine rebuilds a masked load at the select, below a store to the same bytes.
; With %box holding <5, 6> and %want all true the source returns <5, 6>. The output clears %box first and returns <0,
; 0>.
; @tgt is the output of `opt-22 -passes=instcombine`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare <2 x i16> @llvm.masked.load.v2i16.p0(ptr, i32, <2 x i1>, <2 x i16>)

define <2 x i16> @src(ptr %box, <2 x i1> %want, <2 x i16> %dflt) {
  %got = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %box, i32 2, <2 x i1> %want, <2 x i16> zeroinitializer)
  store i32 0, ptr %box, align 2
  %res = select <2 x i1> %want, <2 x i16> %got, <2 x i16> %dflt
  ret <2 x i16> %res
}

define <2 x i16> @tgt(ptr %box, <2 x i1> %want, <2 x i16> %dflt) {
  store i32 0, ptr %box, align 2
  %res = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr nonnull align 2 %box, <2 x i1> %want, <2 x i16> %dflt)
  ret <2 x i16> %res
}
