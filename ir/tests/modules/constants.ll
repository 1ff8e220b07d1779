@bytes = constant [6 x i8] c"a\00\\\22\FF;"
@floats = global { half, half, bfloat, float, float, float, double, double } { half 0xH3C00, half -2.5, bfloat 0xR3F80,
  float 0x36A0000000000000, float 0x7FF4000000000000, float -0.0, double 0.1, double 0x3FF0000000000001 }
@wide = global <{ x86_fp80, fp128, ppc_fp128 }> <{ x86_fp80 0xK3FFF8000000000000000,
  fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }>
@zeros = global { i8, float, ptr, [2 x i8], {} } { i8 zeroinitializer, float zeroinitializer, ptr zeroinitializer,
  [2 x i8] zeroinitializer, {} {} }
@table = constant [2 x ptr] [ptr @bytes, ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @table, i64 8)]
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @table to i64), i64 ptrtoint (ptr @"\01a b" to i64)) to i32)
@"\01a b" = global <2 x i1> <i1 true, i1 poison>
