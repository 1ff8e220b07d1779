; expect: invalid value
; ldst finding, format 1
; value in forward-store: the result, lane 0, is 8 in the source but 0 in the target
; signature: forward-store/value/store+vector-load+vector-store
; compiler: --inject forward-store/no-clobber-between
; reduced from: ldst gen --seed 8589934647 --target generic --size 4 --dialect=ir-only
; reproduce: ldst check forward-store-value-8589934647-458fbe.ll

define <2 x i64> @src(ptr %p0, <2 x i64> %x2) {
entry:
  store <2 x i64> %x2, ptr %p0, align 4
  store i8 8, ptr %p0, align 4
  %v9 = load <2 x i64>, ptr %p0, align 4
  ret <2 x i64> %v9
}

define <2 x i64> @tgt(ptr %p0, <2 x i64> %x2) {
entry:
  store <2 x i64> %x2, ptr %p0, align 4
  store i8 8, ptr %p0, align 4
  ret <2 x i64> %x2
}
