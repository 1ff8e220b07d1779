; expect: invalid
; https://github.com/llvm/llvm-project/issues/89672
; SimplifyCFG speculates a store and keeps its stronger alignment.
; With %again = false and an odd %dst the source does only an align-1 store. The output always does an align-4 store,
; which is undefined behaviour there.
; @tgt is the output of `opt-16 -passes=simplifycfg`.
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
  %spec.store.select = select i1 %again, i32 %x, i32 17
  store i32 %spec.store.select, ptr %dst, align 4
  ret void
}
