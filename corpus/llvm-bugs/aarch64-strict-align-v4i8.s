	.text
	.p2align	2
widen_pixel:
	ldr	s0, [x0]
	ushll	v0.8h, v0.8b, #0
	str	d0, [x1]
	ret
