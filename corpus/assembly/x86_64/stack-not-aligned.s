f:
	pushq	%rdi
	pushq	%rdi
	callq	g@PLT
	popq	%rax
	popq	%rax
	retq
