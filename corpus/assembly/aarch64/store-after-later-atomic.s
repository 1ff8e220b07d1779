f:
	ldrb	w8, [x0, #29]
	str	x1, [x0]
	dmb	ish
	strb	wzr, [x0]
	mov	w0, w8
	ret
