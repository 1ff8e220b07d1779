f:
	ldrb	w0, [x0]
	ret
