f:
	sd	zero, 0(a0)
	sd	zero, 8(a0)
	sd	a1, 16(a0)
	sd	a1, 24(a0)
	ret
