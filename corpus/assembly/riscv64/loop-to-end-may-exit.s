f:
	slli	a1, a1, 2
	add	a1, a0, a1
	li	a3, 1
.Lloop:
	lw	a2, 0(a0)
	sw	a3, 0(a0)
	beqz	a2, .Ldone
	addi	a0, a0, 4
	bne	a0, a1, .Lloop
.Ldone:
	ret
