f:
	str	x30, [sp, #-16]!
	fmov	d8, d0
	bl	g
	fmov	d0, d8
	ldr	x30, [sp], #16
	ret
