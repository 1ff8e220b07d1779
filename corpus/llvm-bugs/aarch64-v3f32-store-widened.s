	.text
	.p2align	2
f:
	ldr	q0, [sp]
	str	q0, [x0]
	ret
