f:
	lwu	a0, 0(a0)
	ret
