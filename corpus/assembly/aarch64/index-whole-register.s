f:
	ldr	x0, [x0, x1, lsl #3]
	ret
