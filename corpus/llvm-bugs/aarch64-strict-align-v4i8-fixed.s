	.text
	.p2align	2
widen_pixel:
	ldrb	w8, [x0]
	ldrb	w9, [x0, #1]
	fmov	s0, w8
	ldrb	w8, [x0, #2]
	mov	v0.h[1], w9
	mov	v0.h[2], w8
	ldrb	w8, [x0, #3]
	mov	v0.h[3], w8
	str	d0, [x1]
	ret
