f:
	str	d0, [sp, #-16]!
	bl	g
	ldr	d0, [sp], #16
	ret
