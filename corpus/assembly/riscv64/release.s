f:
	fence	rw, w
	sw	zero, 0(a0)
	ret
