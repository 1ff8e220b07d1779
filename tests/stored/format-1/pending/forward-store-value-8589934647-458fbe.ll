; ldst finding, format 1
; value in forward-store: the result is -5198529421614772045 (0xb7db1d08b63c10b3) in the source but -5198529159621766989 (0xb7db1d45b63c10b3) in the target
; signature: forward-store/value/fence+load+noalias+scopes+store+vector-load+vector-store
; compiler: --inject forward-store/no-clobber-between
; reduced from: ldst gen --seed 8589934647 --target generic --size 4 --dialect=ir-only
; reproduce: ldst opt --validate forward-store-value-8589934647-458fbe.ll --inject forward-store/no-clobber-between

define i64 @f(ptr noalias %p0, i32 noundef %x1, <2 x i64> %x2) {
entry:
  %v0 = getelementptr i32, ptr %p0, i64 6
  store i32 %x1, ptr %v0, align 4, !alias.scope !2, !noalias !6
  fence release
  fence acquire
  %v4 = getelementptr i8, ptr %p0, i64 26
  %v5 = load i16, ptr %v4, align 2, !alias.scope !2, !noalias !7
  store <2 x i64> %x2, ptr %p0, align 4, !alias.scope !2, !noalias !8
  %v7 = getelementptr inbounds i32, ptr %p0, i64 1
  store i8 8, ptr %v7, align 4
  %v9 = load <2 x i64>, ptr %p0, align 4, !alias.scope !2, !noalias !8
  %v10 = zext i16 %v5 to i64
  %v11 = bitcast <2 x i64> %v9 to i128
  %v12 = trunc i128 %v11 to i64
  %v13 = lshr i128 %v11, 64
  %v14 = trunc i128 %v13 to i64
  %v15 = add i64 %v10, %v12
  %v16 = add i64 %v15, %v14
  ret i64 %v16
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = distinct !{!3, !0}
!4 = distinct !{!4, !0}
!5 = distinct !{!5, !0}
!6 = !{!3, !4, !5}
!7 = !{!3, !5}
!8 = !{!4, !5}
