f:
	movl	$12, %ecx
	rep;movsq	(%rsi), %es:(%rdi)
	retq
