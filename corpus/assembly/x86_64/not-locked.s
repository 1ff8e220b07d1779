f:
	incl	(%rdi)
	retq
