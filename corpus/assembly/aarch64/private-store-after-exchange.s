f:
.L1:
	ldxr	w8, [x1]
	cmp	w8, #43
	b.ne	.L2
	stxr	w9, w2, [x1]
	cbnz	w9, .L1
.L2:
	str	w2, [x0]
	ret
