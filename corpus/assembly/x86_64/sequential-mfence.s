f:
	movl	$1, (%rdi)
	mfence
	retq
