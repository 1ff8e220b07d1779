f:
	movl	%edi, %eax
	retq
