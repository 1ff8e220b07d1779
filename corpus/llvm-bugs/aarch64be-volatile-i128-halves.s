	.text
	.p2align	2
mirror:
	ldp	x8, x9, [x0]
	stp	x9, x8, [x1]
	ret
