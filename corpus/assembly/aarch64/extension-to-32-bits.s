f:
	ldursh	w0, [x0, #-2]
	ret
