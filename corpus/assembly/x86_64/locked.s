f:
	lock	incl (%rdi)
	retq
