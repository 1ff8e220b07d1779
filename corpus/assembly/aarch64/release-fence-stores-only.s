f:
	dmb	ishst
	str	wzr, [x0]
	ret
