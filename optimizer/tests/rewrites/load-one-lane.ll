target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p, i64 noundef %i) {
  %vector = load <4 x i32>, ptr %p, align 4
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @fires-on-constant(ptr %p) {
  %vector = load <4 x i32>, ptr %p, align 4
  %lane = extractelement <4 x i32> %vector, i64 2
  ret i32 %lane
}

define i32 @index-in-range(ptr %p, i64 noundef %i) {
  %vector = load <4 x i32>, ptr %p, align 4
  %index = and i64 %i, 7
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @not-undef(ptr %p, i64 %i) {
  %vector = load <4 x i32>, ptr %p, align 4
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @not-volatile(ptr %p, i64 noundef %i) {
  %vector = load volatile <4 x i32>, ptr %p, align 4
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @no-clobber-between(ptr %p, ptr %q, i64 noundef %i) {
  %vector = load <4 x i32>, ptr %p, align 4
  store i8 1, ptr %q
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @no-sync-between(ptr %p, i64 noundef %i) {
  %vector = load <4 x i32>, ptr %p, align 4
  fence release
  fence acquire
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}

define i32 @alignment-holds(ptr %p, i64 noundef %i) {
  %vector = load <4 x i32>, ptr %p, align 16
  %index = and i64 %i, 3
  %lane = extractelement <4 x i32> %vector, i64 %index
  ret i32 %lane
}
