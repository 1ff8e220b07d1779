f:
	mov	x8, xzr
.Lloop:
	mov	x12, x8
.Lagain:
	ldxr	x10, [x0]
	add	x10, x10, x12
	stlxr	w11, x10, [x0]
	cbnz	w11, .Lagain
	add	x8, x8, #1
	cmp	x8, x1
	b.ne	.Lloop
	ret
