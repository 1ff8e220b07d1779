	.text
	.p2align	2
latch:
	lw	a0, 40(a0)
	sd	a0, 0(a1)
	ret
