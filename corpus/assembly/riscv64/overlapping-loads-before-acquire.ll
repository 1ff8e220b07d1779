; expect: valid
; The assembly is right.
target triple = "riscv64-unknown-linux-gnu"
define i64 @f(ptr align 4 %p0, i64 %i1, i32 noundef %x2, ptr %p3, i64 noundef %i4, ptr align 16 dereferenceable(32) %p5, i16 noundef %x6) "target-features"="+m,+a" {
entry:
  %v3 = alloca [8 x i32], align 16
  %v2 = sext <4 x i16> zeroinitializer to <4 x i64>
  %v4 = getelementptr inbounds [8 x i32], ptr %v3, i64 0, i64 %i1
  store i32 -584852701, ptr %v4, align 4
  %v6 = load i32, ptr %v3, align 16
  br i1 true, label %b1, label %b2
b1:                                               ; preds = %entry
  br label %b3
b2:                                               ; preds = %entry
  br label %b3
b3:                                               ; preds = %b2, %b1
  %v17 = zext i16 zeroinitializer to i32
  %v18 = shl i32 %v17, 16
  fence syncscope("singlethread") release
  %v23 = zext i16 zeroinitializer to i32
  %v24 = or i32 %v18, %v23
  %v32 = getelementptr i32, ptr %p5, i64 4
  %v34 = getelementptr inbounds i8, ptr %p5, i64 18
  %v35 = load i16, ptr %v34, align 2
  %v36 = getelementptr i32, ptr %p3, i64 4
  %v37 = load i8, ptr %v36, align 1
  %v38 = load i32, ptr %v32, align 16
  %v39 = getelementptr inbounds i32, ptr %p0, i64 4
  %v40 = load atomic volatile i8, ptr %v39 acquire, align 1
  %v41 = zext i8 %v40 to i16
  %v42 = shl i16 %v41, 8
  %v45 = zext i8 zeroinitializer to i16
  %v46 = or i16 %v42, %v45
  %v47 = bitcast <4 x i64> %v2 to i256
  %v48 = trunc i256 %v47 to i64
  %v49 = lshr i256 %v47, 64
  %v50 = trunc i256 %v49 to i64
  %v51 = lshr i256 %v47, 128
  %v52 = trunc i256 %v51 to i64
  %v53 = lshr i256 %v47, 192
  %v54 = trunc i256 %v53 to i64
  %v55 = add i64 %v48, %v50
  %v56 = add i64 %v55, %v52
  %v57 = add i64 %v56, %v54
  %v58 = zext i32 %v6 to i64
  %v59 = add i64 %v57, %v58
  %v60 = zext i32 %v24 to i64
  %v61 = add i64 %v59, %v60
  %v62 = zext i32 zeroinitializer to i64
  %v63 = add i64 %v61, %v62
  %v64 = zext i16 %v35 to i64
  %v65 = add i64 %v63, %v64
  %v66 = zext i8 %v37 to i64
  %v67 = add i64 %v65, %v66
  %v68 = zext i32 %v38 to i64
  %v69 = add i64 %v67, %v68
  %v70 = zext i16 %v46 to i64
  %v71 = add i64 %v69, %v70
  ret i64 %v71
}
declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
