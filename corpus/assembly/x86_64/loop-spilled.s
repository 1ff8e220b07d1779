f:
	movl	$0, -4(%rsp)
	movl	$0, -8(%rsp)
.Lloop:
	movslq	-4(%rsp), %rcx
	movl	(%rdi,%rcx,4), %eax
	movl	%eax, (%rsi,%rcx,4)
	addl	%eax, -8(%rsp)
	incl	-4(%rsp)
	cmpl	%edx, -4(%rsp)
	jl	.Lloop
	movl	-8(%rsp), %eax
	retq
