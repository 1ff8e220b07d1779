	.text
	.p2align	2
f:
	ldr	w8, [x0]
	rev	w0, w8
	ret
