	.text
	.p2align	4
f:
	movq	%rsi, %rax
	cmpl	$5, %edx
	jl	.LBB0_2
	movq	(%rdi), %rax
.LBB0_2:
	retq
