f:
	movw	(%rdi), %ax
	retq
