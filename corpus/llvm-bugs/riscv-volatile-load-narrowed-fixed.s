	.text
	.p2align	2
latch:
	ld	a0, 40(a0)
	sext.w	a0, a0
	sd	a0, 0(a1)
	ret
