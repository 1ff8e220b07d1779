	.text
	.p2align	2
has_mode:
	ldrb	w8, [x0, #7]
	tst	w8, #0x3c
	cset	w0, ne
	ret
