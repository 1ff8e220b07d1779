; expect: valid
; Each byte that a memset of undef writes may be another, as each lane of the splat may.
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i64 @src(ptr %p0, ptr align 16 %p2, ptr %v19) {
entry:
  %v0 = load i8, ptr %p0, align 16
  fence acquire
  call void @llvm.memset.p0.i64(ptr %p2, i8 %v0, i64 16, i1 false)
  %v20 = cmpxchg ptr %v19, i32 0, i32 0 syncscope("singlethread") acquire acquire, align 4
  %v21 = extractvalue { i32, i1 } %v20, 0
  %v23 = load i16, ptr %p2, align 4
  %v27 = zext i32 %v21 to i64
  %v29 = zext i16 %v23 to i64
  %v30 = add i64 %v27, %v29
  ret i64 %v30
}

define i64 @tgt(ptr %p0, ptr align 16 %p2, ptr %v19) {
entry:
  %v0 = load i8, ptr %p0, align 16
  fence acquire
  %0 = insertelement <16 x i8> poison, i8 %v0, i32 0
  %1 = shufflevector <16 x i8> %0, <16 x i8> poison, <16 x i32> zeroinitializer
  store <16 x i8> %1, ptr %p2, align 16
  %v20 = cmpxchg ptr %v19, i32 0, i32 0 syncscope("singlethread") acquire acquire, align 4
  %v21 = extractvalue { i32, i1 } %v20, 0
  %v23 = load i16, ptr %p2, align 4
  %v27 = zext i32 %v21 to i64
  %v29 = zext i16 %v23 to i64
  %v30 = add i64 %v27, %v29
  ret i64 %v30
}
