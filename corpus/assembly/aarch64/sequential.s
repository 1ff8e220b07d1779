f:
	mov	w8, #1
	stlr	w8, [x0]
	ldar	w0, [x1]
	ret
