f:
	stur	d0, [sp, #-8]
	str	x30, [sp, #-16]!
	bl	g
	ldr	d0, [sp, #8]
	ldr	x30, [sp], #16
	ret
