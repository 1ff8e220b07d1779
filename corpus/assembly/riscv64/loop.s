f:
	sext.w	a3, a2
	bgtz	a3, .Lcount
	li	a3, 1
.Lcount:
	li	a2, 0
	slli	a3, a3, 2
	add	a3, a3, a1
.Lloop:
	lw	a4, 0(a0)
	addi	a0, a0, 4
	sw	a4, 0(a1)
	addi	a1, a1, 4
	addw	a2, a2, a4
	bne	a1, a3, .Lloop
	mv	a0, a2
	ret
