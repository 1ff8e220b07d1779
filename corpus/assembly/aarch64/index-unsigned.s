f:
	ldr	x0, [x0, w1, uxtw #3]
	ret
