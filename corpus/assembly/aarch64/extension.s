f:
	ldursh	x0, [x0, #-2]
	ret
