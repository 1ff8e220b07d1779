	.text
	.p2align	2
f:
	ldp	x0, x1, [x0]
	ret
