f:
	movl	16(%rsp), %eax
	retq
