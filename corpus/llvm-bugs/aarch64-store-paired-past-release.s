	.text
	.p2align	2
f:
	and	w8, w1, #0x1
	mov	w9, #50
	add	x10, x0, #28
	add	x8, x0, w8, uxtw #2
	mov	w11, #-65536
	stlr	w9, [x10]
	stp	w2, w11, [x8, #8]
	ret
