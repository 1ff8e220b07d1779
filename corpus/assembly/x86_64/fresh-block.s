f:
	pushq	%rax
	movq	$0, (%rdi)
	movl	$8, %edi
	callq	malloc@PLT
	movq	(%rax), %rax
	popq	%rax
	retq
