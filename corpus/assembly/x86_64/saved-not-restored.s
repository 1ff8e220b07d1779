f:
	pushq	%rax
	movq	%rdi, %rbx
	callq	g@PLT
	movq	%rbx, %rax
	popq	%rcx
	retq
