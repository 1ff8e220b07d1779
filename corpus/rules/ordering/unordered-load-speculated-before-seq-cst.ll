; expect: never-invalid
; The `unordered` load is speculated. It is not the `seq_cst` load made weaker, which is still there.

define i8 @src(ptr dereferenceable(1) %p, i1 noundef %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = load atomic i8, ptr %p syncscope("singlethread") unordered, align 1
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %a, %then ]
  %b = load atomic i8, ptr %p seq_cst, align 1
  ret i8 %r
}

define i8 @tgt(ptr dereferenceable(1) %p, i1 noundef %c) {
  %a = load atomic i8, ptr %p syncscope("singlethread") unordered, align 1
  %r = select i1 %c, i8 %a, i8 0
  %b = load atomic i8, ptr %p seq_cst, align 1
  ret i8 %r
}
