; expect: correct
; https://github.com/llvm/llvm-project/issues/89672
; @tgt is the output of `opt-22 -passes=simplifycfg`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define void @src(ptr %dst, i1 %again, i32 %x) {
entry:
  store i32 17, ptr %dst, align 1
  br i1 %again, label %redo, label %done
redo:
  store i32 %x, ptr %dst, align 4
  br label %done
done:
  ret void
}

define void @tgt(ptr %dst, i1 %again, i32 %x) {
entry:
  store i32 17, ptr %dst, align 1
  br i1 %again, label %redo, label %done

redo:
  store i32 %x, ptr %dst, align 4
  br label %done

done:
  ret void
}
