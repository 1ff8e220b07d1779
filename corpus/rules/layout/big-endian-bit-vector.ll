; expect: valid
; Lane 0 of a vector of bits is the top bit of its byte.
target datalayout = "E"

define void @src(ptr %p) {
  store <8 x i1> <i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0>, ptr %p, align 1
  ret void
}

define void @tgt(ptr %p) {
  store i8 -128, ptr %p, align 1
  ret void
}
