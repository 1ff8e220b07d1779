	.text
	.p2align	2
f:
	add	x8, x0, #4
	stp	w1, w1, [x0, #24]
	ldar	wzr, [x8]
	ret
