f:
	xorl	%eax, %eax
	xorl	%ecx, %ecx
	xorl	%r9d, %r9d
.Lloop:
	movl	(%rdi,%r9,4), %r8d
	movl	%r8d, (%rsi,%r9,4)
	addl	%r8d, %eax
	incw	%r9w
	incl	%ecx
	cmpl	%edx, %ecx
	jl	.Lloop
	retq
