	.text
	.p2align	4, 0x90
replace_lane:
	movl	%ecx, %eax
	movaps	(%rdi), %xmm0
	movaps	%xmm0, -24(%rsp)
	andl	$3, %esi
	movl	%edx, -24(%rsp,%rsi,4)
	movaps	-24(%rsp), %xmm0
	subl	4(%rdi), %eax
	movaps	%xmm0, (%rdi)
	retq
