; Prints a number in hexadecimal, and a line break.
define void @ldst.print(i128 %number) {
entry:
  %buffer = alloca [35 x i8]
  %last = getelementptr i8, ptr %buffer, i64 34
  store i8 10, ptr %last
  br label %digit
digit:
  %rest = phi i128 [ %number, %entry ], [ %higher, %digit ]
  %digits = phi i64 [ 0, %entry ], [ %more, %digit ]
  %low = trunc i128 %rest to i8
  %nibble = and i8 %low, 15
  %is_letter = icmp ugt i8 %nibble, 9
  %base = select i1 %is_letter, i8 87, i8 48
  %character = add i8 %base, %nibble
  %more = add i64 %digits, 1
  %index = sub i64 34, %more
  %at = getelementptr i8, ptr %buffer, i64 %index
  store i8 %character, ptr %at
  %higher = lshr i128 %rest, 4
  %is_done = icmp eq i128 %higher, 0
  br i1 %is_done, label %end, label %digit
end:
  %text = getelementptr i8, ptr %at, i64 -2
  store [2 x i8] c"0x", ptr %text
  %length = add i64 %more, 3
  WRITE
  ret void
}
