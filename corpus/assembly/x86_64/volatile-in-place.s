f:
	orl	$1, (%rdi)
	retq
