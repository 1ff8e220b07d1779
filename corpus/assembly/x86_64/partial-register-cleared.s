f:
	xorl	%eax, %eax
	movw	(%rdi), %ax
	retq
