f:
	fence	w, w
	sw	zero, 0(a0)
	ret
