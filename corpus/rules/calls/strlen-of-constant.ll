; expect: valid
; The string has four characters.

@text = constant [7 x i8] c"ldst\00x\00"
declare i64 @strlen(ptr)

define i64 @src() {
  %n = call i64 @strlen(ptr @text)
  ret i64 %n
}

define i64 @tgt() {
  ret i64 4
}
