	.text
	.p2align	2
mark_two:
	lsl	x8, x1, #1
	mov	w9, #17
	movk	w9, #34, lsl #16
	str	w9, [x0, x8]
	ret
