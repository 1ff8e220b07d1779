f:
	movq	%rdi, -128(%rsp)
	movq	-128(%rsp), %rax
	retq
