f:
	movq	%rdi, -136(%rsp)
	movq	-136(%rsp), %rax
	retq
