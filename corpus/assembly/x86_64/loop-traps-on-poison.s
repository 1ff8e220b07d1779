f:
	xorl	%eax, %eax
	xorl	%ecx, %ecx
	xorl	%r9d, %r9d
.Lloop:
	cmpl	%eax, %r9d
	jne	.Ltrap
	movl	(%rdi,%rcx,4), %r8d
	movl	%r8d, (%rsi,%rcx,4)
	addl	%r8d, %r9d
	addl	%r8d, %eax
	cmovol	%r8d, %r9d
	incq	%rcx
	cmpl	%edx, %ecx
	jl	.Lloop
	retq
.Ltrap:
	ud2
