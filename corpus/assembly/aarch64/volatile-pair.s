f:
	stp	w1, w1, [x0]
	ret
