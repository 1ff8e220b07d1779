f:
	ldr	w8, [x0]
.L1:
	mov	w9, w8
	add	w11, w9, w1
.L2:
	ldaxr	w8, [x0]
	cmp	w8, w9
	b.ne	.L1
	stlxr	w10, w11, [x0]
	cbnz	w10, .L2
	mov	w0, w8
	ret
