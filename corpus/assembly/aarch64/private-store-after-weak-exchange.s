f:
	ldxr	w8, [x1]
	cmp	w8, #43
	b.ne	.L1
	stxr	wzr, w2, [x1]
.L1:
	str	w2, [x0]
	ret
