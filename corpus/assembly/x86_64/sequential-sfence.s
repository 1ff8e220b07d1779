f:
	movl	$1, (%rdi)
	sfence
	retq
