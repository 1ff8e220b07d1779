f:
	movq	%rsi, (%rdi)
	retq
