f:
	ldrsh	x1, [x0], #-2
	mov	x0, x1
	ret
