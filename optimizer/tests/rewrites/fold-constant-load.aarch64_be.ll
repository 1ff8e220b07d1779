target triple = "aarch64_be-unknown-linux-gnu"

@table = constant [2 x i32] [i32 7, i32 196608]

define i16 @fires-on-big-endian() {
  %at = getelementptr i8, ptr @table, i64 6
  %got = load i16, ptr %at
  ret i16 %got
}
