target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [64 x i32] undef, align 4

declare i32 @callee(ptr addrspace(5), <2 x i16>, i128)
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.masked.store.v2i32.p1(<2 x i32>, ptr addrspace(1), i32, <2 x i1>)

define i8 @atomics(ptr addrspace(1) %p, i32 %x, i8 %b) {
  %a = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  %n = atomicrmw umax ptr addrspace(1) %p, i32 %a syncscope("agent") release, align 4
  %c = cmpxchg ptr addrspace(1) %p, i32 %n, i32 %x syncscope("agent") seq_cst acquire, align 4
  fence seq_cst
  %o = atomicrmw add ptr addrspace(1) %p, i8 %b monotonic, align 1
  ret i8 %o
}

define i32 @calls(i1 %c, <2 x i16> %v, i128 %wide) {
entry:
  %local = alloca i64, align 8, addrspace(5)
  br i1 %c, label %then, label %end
then:
  %got = call i32 @callee(ptr addrspace(5) %local, <2 x i16> %v, i128 %wide)
  br label %end
end:
  %r = phi i32 [ %got, %then ], [ 7, %entry ]
  ret i32 %r
}

define void @masked(ptr addrspace(1) %p, <2 x i1> %m, <2 x i32> %v) {
  call void @llvm.masked.store.v2i32.p1(<2 x i32> %v, ptr addrspace(1) %p, i32 4, <2 x i1> %m)
  ret void
}

define void @loop(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 %i, ptr addrspace(1) %at, align 4
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %k) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr inbounds i32, ptr addrspace(3) @shared, i32 %id
  %wide = zext i16 %k to i32
  store i32 %wide, ptr addrspace(3) %mine, align 4
  call void @llvm.amdgcn.s.barrier()
  %first = load i32, ptr addrspace(3) @shared, align 4
  store i32 %first, ptr addrspace(1) %out, align 4
  ret void
}

define void @refused_region(ptr addrspace(2) %p) {
  store i32 0, ptr addrspace(2) %p, align 4
  ret void
}

define void @refused_processor() "target-cpu"="gfx600" {
  ret void
}
