f:
	ldrb	w0, [sp]
	ret
