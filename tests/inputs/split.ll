target triple = "x86_64-unknown-linux-gnu"

define void @needle(ptr %slot, i32 %tag, float %weight) {
  %bits = bitcast float %weight to i32
  %lo = zext i32 %tag to i64
  %wide = zext i32 %bits to i64
  %hi = shl i64 %wide, 32
  %both = or i64 %hi, %lo
  store atomic i64 %both, ptr %slot release, align 8
  ret void
}
