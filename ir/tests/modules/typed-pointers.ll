; As LLVM 13 prints.
%list = type { %list*, void (%list)*, [2 x %outer]*, i8 addrspace(1)** }
%outer = type { %list }

@head = global %outer zeroinitializer
@raw = global i8* bitcast (%list** getelementptr inbounds (%outer, %outer* @head, i32 0, i32 0, i32 0) to i8*)

declare void (i32)* @handler(i32 (i8*, ...)*)
declare void @llvm.memset.p0i8.i64(i8* nocapture writeonly, i8, i64, i1 immarg)

define i8* @f(%list* %l) {
  %p = bitcast %list* %l to i8*
  call void @llvm.memset.p0i8.i64(i8* align 8 %p, i8 0, i64 32, i1 false)
  %h = call void (i32)* @handler(i32 (i8*, ...)* null)
  call void %h(i32 1)
  ret i8* %p
}
