f:
	ldr	w8, [x0]
	and	w0, w8, #0xffffff
	ret
