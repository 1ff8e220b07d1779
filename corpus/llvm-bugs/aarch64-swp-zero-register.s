	.text
	.p2align	2
take_over:
	mov	w8, #5
	swp	w8, wzr, [x0]
	dmb	ishld
	ldr	w0, [x1]
	ret
