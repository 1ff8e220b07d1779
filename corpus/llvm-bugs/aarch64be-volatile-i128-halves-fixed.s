	.text
	.p2align	2
mirror:
	ldp	x8, x9, [x0]
	stp	x8, x9, [x1]
	ret
