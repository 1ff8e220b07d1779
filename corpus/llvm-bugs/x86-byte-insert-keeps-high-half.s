	.text
	.p2align	4
f:
	movb	(%rsi), %dil
	leaq	(%rdi,%rdx), %rax
	retq
