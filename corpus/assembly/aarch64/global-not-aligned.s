f:
	adrp	x8, g
	ldr	q0, [x8, :lo12:g]
	ret
	.bss
g:
	.zero	64
