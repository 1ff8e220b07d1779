f:
	pushq	%rbx
	movq	%rdi, %rbx
	callq	g@PLT
	movq	%rbx, %rax
	popq	%rbx
	retq
