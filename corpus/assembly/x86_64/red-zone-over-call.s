f:
	pushq	%rax
	movq	%rdi, -16(%rsp)
	callq	g@PLT
	movq	-16(%rsp), %rax
	popq	%rcx
	retq
