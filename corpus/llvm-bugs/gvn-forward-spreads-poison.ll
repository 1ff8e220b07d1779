; expect: invalid
; https://github.com/llvm/llvm-project/issues/209935
; GVN forwards one lane of a stored vector through a whole-vector integer, spreading poison.
; With %x = 7 the source reads back the defined upper lane and returns 7. The output bitcasts the vector, whose other
; lane is poison, to i32 and so returns poison.
; @tgt is the output of `opt-22 -passes=gvn`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i16 @src(ptr %tmp, i16 %x) {
  %v = insertelement <2 x i16> poison, i16 %x, i32 1
  store <2 x i16> %v, ptr %tmp, align 4
  %at = getelementptr inbounds i8, ptr %tmp, i64 2
  %r = load i16, ptr %at, align 2
  ret i16 %r
}

define i16 @tgt(ptr %tmp, i16 %x) {
  %v = insertelement <2 x i16> poison, i16 %x, i32 1
  store <2 x i16> %v, ptr %tmp, align 4
  %at = getelementptr inbounds i8, ptr %tmp, i64 2
  %1 = bitcast <2 x i16> %v to i32
  %2 = lshr i32 %1, 16
  %3 = trunc i32 %2 to i16
  ret i16 %3
}
