; expect: invalid
; https://github.com/llvm/llvm-project/pull/193154
; InstCombine sinks a volatile load below a call that may itself do volatile accesses.
; With %which = true the source reads %port_a and then calls @touch_device, whose body may hold a volatile access to
; memory of its own. The output calls first and reads second, so the two volatile operations swap order.
; @tgt is the output of `opt-22 -passes=instcombine`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @touch_device() inaccessiblememonly nounwind willreturn

define i8 @src(i1 %which, ptr %port_a, ptr %port_b) {
entry:
  br i1 %which, label %left, label %right
left:
  %a = load volatile i8, ptr %port_a, align 1
  call void @touch_device()
  br label %join
right:
  %b = load volatile i8, ptr %port_b, align 1
  br label %join
join:
  %r = phi i8 [ %a, %left ], [ %b, %right ]
  ret i8 %r
}

define i8 @tgt(i1 %which, ptr %port_a, ptr %port_b) {
entry:
  br i1 %which, label %left, label %right

left:
  call void @touch_device()
  br label %join

right:
  br label %join

join:
  %r.in = phi ptr [ %port_a, %left ], [ %port_b, %right ]
  %r = load volatile i8, ptr %r.in, align 1
  ret i8 %r
}
