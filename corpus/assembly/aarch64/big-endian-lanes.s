f:
	st1	{ v0.4s }, [x0]
	ret
