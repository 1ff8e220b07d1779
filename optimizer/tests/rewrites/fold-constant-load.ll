target triple = "x86_64-unknown-linux-gnu"

@table = constant [2 x i32] [i32 7, i32 196608]
@variable = global [2 x i32] [i32 7, i32 196608]
@replaceable = weak constant [2 x i32] [i32 7, i32 196608]

define i16 @fires() {
  %at = getelementptr i8, ptr @table, i64 6
  %got = load i16, ptr %at
  ret i16 %got
}

define i16 @is-constant() {
  %at = getelementptr i8, ptr @variable, i64 6
  %got = load i16, ptr %at
  ret i16 %got
}

define i16 @initializer-is-final() {
  %at = getelementptr i8, ptr @replaceable, i64 6
  %got = load i16, ptr %at
  ret i16 %got
}

define i16 @not-volatile() {
  %at = getelementptr i8, ptr @table, i64 6
  %got = load volatile i16, ptr %at
  ret i16 %got
}
