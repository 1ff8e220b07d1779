	.text
	.p2align	2
first_lane_bits:
	fmov	s0, w0
	rev64	v0.4h, v0.4h
	fmov	x0, d0
	ret
