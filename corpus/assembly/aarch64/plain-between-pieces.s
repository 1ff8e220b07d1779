f:
	mov	w8, #7
	lsr	w9, w1, #8
	strb	w1, [x0]
	strb	w8, [x0, #1]
	strb	w9, [x0, #1]
	ret
