	.text
	.p2align	2
mark_two:
	mov	w9, #34
	mov	w8, #17
	strh	w8, [x0, x1, lsl #1]
	strh	w9, [x0, #2]
	ret
