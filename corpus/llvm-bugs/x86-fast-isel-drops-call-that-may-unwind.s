	.text
	.p2align	4
f:
	retq
