f:
	xorl	%eax, %eax
	xorl	%ecx, %ecx
.Lloop:
	movl	(%rdi,%rcx,4), %r8d
	movl	%r8d, (%rsi,%rcx,4)
	addl	%r8d, %eax
	incq	%rcx
	cmpl	%edx, %ecx
	jl	.Lloop
	retq
