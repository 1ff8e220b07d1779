f:
	ret
