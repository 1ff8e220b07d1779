f:
	mov	x8, xzr
.Lloop:
	mov	x12, x8
	tbnz	x8, #12, .Lweak
.Lagain:
	ldxr	x10, [x0]
	add	x10, x10, x12
	stlxr	w11, x10, [x0]
	cbnz	w11, .Lagain
.Lnext:
	add	x8, x8, #1
	cmp	x8, x1
	b.ne	.Lloop
	ret
.Lweak:
	ldxr	x10, [x0]
	add	x10, x10, x12
	stxr	w11, x10, [x0]
	cbnz	w11, .Lweak
	b	.Lnext
