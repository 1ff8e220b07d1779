f:
	mov	w8, #125
.LBB0_1:
	and	w9, w8, #0xff
	cmp	w9, #126
	b.eq	.LBB0_3
	ldr	x9, [x2, x1, lsl #3]
	add	w8, w8, #1
	str	x9, [x4]
	ldar	wzr, [x3]
	b	.LBB0_1
.LBB0_3:
	ret
