f:
	add	x0, x0, #512
	ldursh	x0, [x0, #-514]
	ret
