target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [64 x i32] undef, align 4

declare i32 @callee(ptr addrspace(5), <2 x i16>, i128)
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()

define i8 @atomics(ptr addrspace(3) %p, i32 %x, i8 %b) "target-cpu"="gfx1100" {
  %a = load atomic i32, ptr addrspace(3) %p syncscope("workgroup") acquire, align 4
  %n = atomicrmw umax ptr addrspace(3) %p, i32 %a syncscope("workgroup") release, align 4
  %c = cmpxchg ptr addrspace(3) %p, i32 %n, i32 %x syncscope("workgroup") seq_cst acquire, align 4
  fence seq_cst
  %o = atomicrmw add ptr addrspace(3) %p, i8 %b monotonic, align 1
  ret i8 %o
}

define i32 @calls(i1 %c, <2 x i16> %v, i128 %wide) "target-cpu"="gfx1100" {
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

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %k) "target-cpu"="gfx1100" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr inbounds i32, ptr addrspace(3) @shared, i32 %id
  %wide = zext i16 %k to i32
  store i32 %wide, ptr addrspace(3) %mine, align 4
  call void @llvm.amdgcn.s.barrier()
  %first = load i32, ptr addrspace(3) @shared, align 4
  store i32 %first, ptr addrspace(1) %out, align 4
  ret void
}
