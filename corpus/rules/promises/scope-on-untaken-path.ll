; expect: invalid
; The promise holds only where both accesses are made.

define i32 @src(ptr %p, ptr %q, i1 %c) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  br i1 %c, label %then, label %done
then:
  %u = load i32, ptr %q, align 4, !noalias !23
  br label %done
done:
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q, i1 %c) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  br i1 %c, label %then, label %done
then:
  %u = load i32, ptr %q, align 4, !noalias !23
  br label %done
done:
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %p, align 4
  ret i32 1
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
