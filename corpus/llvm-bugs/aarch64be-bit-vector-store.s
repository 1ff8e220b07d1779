	.text
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI0_0:
	.byte	1
	.byte	2
	.byte	4
	.byte	8
	.byte	16
	.byte	32
	.byte	64
	.byte	128
	.text
	.p2align	2
f:
	rev64	v0.8b, v0.8b
	adrp	x8, .LCPI0_0
	add	x8, x8, :lo12:.LCPI0_0
	ld1	{ v1.8b }, [x8]
	shl	v0.8b, v0.8b, #7
	cmlt	v0.8b, v0.8b, #0
	and	v0.8b, v0.8b, v1.8b
	addv	b0, v0.8b
	st1	{ v0.b }[0], [x0]
	ret
