f:
	sw	zero, 0(a0)
	fence	rw, w
	ret
