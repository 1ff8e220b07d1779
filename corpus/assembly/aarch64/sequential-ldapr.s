f:
	mov	w8, #1
	stlr	w8, [x0]
	ldapr	w0, [x1]
	ret
