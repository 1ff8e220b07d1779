	.text
f:
	addi	sp, sp, -16
	sd	ra, 8(sp)
	sd	a0, 0(sp)
	call	g
	ld	a2, 0(sp)
	li	a1, 1
	sw	a1, 0(a2)
	ld	ra, 8(sp)
	addi	sp, sp, 16
	ret
