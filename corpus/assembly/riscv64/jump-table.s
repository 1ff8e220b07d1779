f:
	andi	a0, a0, 3
	slli	a0, a0, 2
	lui	a1, %hi(.Ltable)
	addi	a1, a1, %lo(.Ltable)
	add	a0, a0, a1
	lw	a0, 0(a0)
	jr	a0
.L1:
	li	a0, 7
	ret
.L2:
	li	a0, 9
	ret
	.section	.rodata
	.p2align	2
.Ltable:
	.word	.L1, .L2, .L2, .L2
