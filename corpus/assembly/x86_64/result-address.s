f:
	movq	%rdi, %rax
	movq	%rsi, (%rdi)
	retq
