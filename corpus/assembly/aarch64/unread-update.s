f:
	mov	w8, #1
	ldadda	w8, wzr, [x0]
	ret
