f:
	movl	$11, %ecx
	rep;movsq	(%rsi), %es:(%rdi)
	retq
