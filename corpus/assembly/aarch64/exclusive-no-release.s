f:
.L1:
	ldaxr	w8, [x0]
	add	w9, w8, w1
	stxr	w10, w9, [x0]
	cbnz	w10, .L1
	mov	w0, w8
	ret
