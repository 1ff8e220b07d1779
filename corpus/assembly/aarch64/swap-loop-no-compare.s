f:
	ldr	w8, [x0]
.L1:
	add	w11, w8, w1
	ldaxr	w8, [x0]
	stlxr	w10, w11, [x0]
	cbnz	w10, .L1
	mov	w0, w8
	ret
