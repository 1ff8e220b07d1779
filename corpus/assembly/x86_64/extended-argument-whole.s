f:
	movq	%rdi, %rax
	retq
