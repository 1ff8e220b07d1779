f:
	movlps	(%rdi), %xmm0
	retq
