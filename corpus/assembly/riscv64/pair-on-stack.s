f:
	ld	a0, 16(sp)
	ret
