target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(i32 %x) {
  %sum = add i32 2, 3
  %wide = zext i32 %x to i64
  %same = trunc i64 %wide to i32
  %result = mul i32 %same, %sum
  ret i32 %result
}

define i32 @fires-on-lanes(i32 %x, <4 x i32> %v) {
  %set = insertelement <4 x i32> %v, i32 %x, i32 1
  %swapped = shufflevector <4 x i32> %set, <4 x i32> poison, <2 x i32> <i32 1, i32 0>
  %lane = extractelement <2 x i32> %swapped, i32 0
  ret i32 %lane
}
