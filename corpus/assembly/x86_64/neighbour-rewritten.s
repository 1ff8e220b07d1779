f:
	movl	(%rdi), %eax
	movw	%si, %ax
	movl	%eax, (%rdi)
	retq
