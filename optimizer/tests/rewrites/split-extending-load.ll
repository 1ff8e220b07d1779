target triple = "x86_64-unknown-linux-gnu"

define <4 x i64> @fires(ptr %p) {
  %narrow = load <4 x i32>, ptr %p, align 4
  %wide = sext <4 x i32> %narrow to <4 x i64>
  ret <4 x i64> %wide
}

define <4 x i64> @not-volatile(ptr %p) {
  %narrow = load volatile <4 x i32>, ptr %p, align 4
  %wide = sext <4 x i32> %narrow to <4 x i64>
  ret <4 x i64> %wide
}

define <4 x i64> @alignment-holds(ptr %p) {
  %narrow = load <4 x i32>, ptr %p, align 16
  %wide = sext <4 x i32> %narrow to <4 x i64>
  ret <4 x i64> %wide
}
