f:
	str	q0, [x0]
	ret
