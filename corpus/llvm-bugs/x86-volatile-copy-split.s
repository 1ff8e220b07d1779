	.text
	.p2align	4
snapshot:
	movl	%edx, 8(%rdi)
	movq	(%rdi), %rax
	movq	%rax, (%rsi)
	movl	8(%rdi), %eax
	movl	%eax, 8(%rsi)
	movl	12(%rdi), %eax
	movl	%eax, 12(%rsi)
	retq
