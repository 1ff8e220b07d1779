f:
	str	d8, [sp, #-16]!
	str	x30, [sp, #8]
	mov	v8.16b, v0.16b
	bl	g
	mov	v0.16b, v8.16b
	ldr	x30, [sp, #8]
	ldr	d8, [sp], #16
	ret
