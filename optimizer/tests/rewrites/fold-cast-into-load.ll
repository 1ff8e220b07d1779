target triple = "x86_64-unknown-linux-gnu"

define float @fires(ptr %p) {
  %bits = load i32, ptr %p
  %value = bitcast i32 %bits to float
  ret float %value
}

define float @not-volatile(ptr %p) {
  %bits = load volatile i32, ptr %p
  %value = bitcast i32 %bits to float
  ret float %value
}

define float @not-atomic(ptr %p) {
  %bits = load atomic i32, ptr %p seq_cst, align 4
  %value = bitcast i32 %bits to float
  ret float %value
}

define ptr @keeps-provenance(ptr %p) {
  %bits = load i64, ptr %p
  %value = inttoptr i64 %bits to ptr
  ret ptr %value
}
