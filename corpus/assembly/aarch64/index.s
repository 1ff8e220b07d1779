f:
	ldr	x0, [x0, w1, sxtw #3]
	ret
