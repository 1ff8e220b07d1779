f:
	ldar	xzr, [x0]
	ret
