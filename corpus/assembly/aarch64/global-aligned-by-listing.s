f:
	adrp	x8, g
	ldr	q0, [x8, :lo12:g]
	ret
	.bss
	.p2align	4
g:
	.zero	64
