f:
	orb	$1, (%rdi)
	retq
