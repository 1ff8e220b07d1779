f:
	movslq	%edi, %rax
	retq
