	.text
	.p2align	2
f:
	ret
