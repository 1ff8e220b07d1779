f:
	ldrb	w0, [sp, #7]
	ret
