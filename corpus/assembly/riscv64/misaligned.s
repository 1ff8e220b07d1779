f:
	lw	a0, 0(a0)
	ret
