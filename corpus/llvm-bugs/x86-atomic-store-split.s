	.text
	.p2align	4
publish_pair:
	movl	%esi, (%rdi)
	movss	%xmm0, 4(%rdi)
	retq
