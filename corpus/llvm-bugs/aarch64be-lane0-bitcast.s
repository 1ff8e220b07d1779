	.text
	.p2align	2
first_lane_bits:
	ret
