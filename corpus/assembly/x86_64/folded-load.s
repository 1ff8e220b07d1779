f:
	paddd	(%rdi), %xmm0
	retq
