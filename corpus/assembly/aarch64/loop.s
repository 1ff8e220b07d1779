f:
	mov	x9, xzr
	mov	w8, wzr
.Lloop:
	ldr	w10, [x0, w9, sxtw #2]
	str	w10, [x1], #4
	add	w9, w9, #1
	cmp	w9, w2
	add	w8, w8, w10
	b.lt	.Lloop
	mov	w0, w8
	ret
