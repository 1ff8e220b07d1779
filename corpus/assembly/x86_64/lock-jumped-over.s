f:
	jmp	.L1
	lock
.L1:
	incl	(%rdi)
	retq
