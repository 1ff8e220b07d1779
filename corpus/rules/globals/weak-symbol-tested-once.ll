; expect: valid
; The symbol is either there or not, for the whole run.

declare extern_weak void @hook()

define i1 @src() {
  %there = icmp ne ptr @hook, null
  br i1 %there, label %call, label %done
call:
  call void @hook()
  br label %done
done:
  %again = icmp ne ptr @hook, null
  ret i1 %again
}

define i1 @tgt() {
  %there = icmp ne ptr @hook, null
  br i1 %there, label %call, label %done
call:
  call void @hook()
  br label %done
done:
  ret i1 %there
}
