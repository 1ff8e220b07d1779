f:
	dmb	ish
	str	wzr, [x0]
	ret
