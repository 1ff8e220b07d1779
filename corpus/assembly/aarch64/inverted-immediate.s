f:
	mvn	w0, #2
	ret
