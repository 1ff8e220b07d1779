f:
	stp	d8, d9, [sp, #-32]!
	str	x30, [sp, #16]
	fmov	d8, d0
	bl	g
	fmov	d0, d8
	ldr	x30, [sp, #16]
	ldp	d8, d9, [sp], #32
	ret
