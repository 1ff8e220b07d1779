	.text
	.p2align	4
publish_pair:
	movd	%xmm0, %eax
	movl	%esi, %ecx
	shlq	$32, %rax
	orq	%rcx, %rax
	movq	%rax, (%rdi)
	retq
