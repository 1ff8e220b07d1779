f:
	str	x0, [x8]
	ret
