f:
	movsd	(%rdi), %xmm0
	retq
