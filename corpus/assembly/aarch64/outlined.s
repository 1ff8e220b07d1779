f:
	str	x30, [sp, #-16]!
	mov	x2, x0
	mov	w0, w1
	mov	x1, x2
	bl	__aarch64_ldadd4_acq_rel
	ldr	x30, [sp], #16
	ret
