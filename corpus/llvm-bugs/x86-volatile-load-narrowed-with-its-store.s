	.text
	.p2align	4
f:
	movzwl	6(%rdi), %eax
	movw	$-1, 6(%rdi)
	retq
