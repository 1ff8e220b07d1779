	.text
	.p2align	4
snapshot:
	movl	%edx, 8(%rdi)
	movups	(%rdi), %xmm0
	movups	%xmm0, (%rsi)
	retq
