	.text
	.p2align	4
replace_lane:
	movl	%ecx, %eax
	andl	$3, %esi
	movl	%edx, (%rdi,%rsi,4)
	subl	4(%rdi), %eax
	retq
