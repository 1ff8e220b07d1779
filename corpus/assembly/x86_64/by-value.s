f:
	movl	12(%rsp), %eax
	retq
