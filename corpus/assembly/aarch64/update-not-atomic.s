f:
	ldar	w8, [x0]
	add	w9, w8, w1
	stlr	w9, [x0]
	mov	w0, w8
	ret
