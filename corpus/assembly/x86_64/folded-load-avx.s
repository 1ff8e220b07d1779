f:
	vpaddd	(%rdi), %xmm0, %xmm0
	retq
