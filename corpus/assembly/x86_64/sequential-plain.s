f:
	movl	$1, (%rdi)
	retq
