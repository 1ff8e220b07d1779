f:
	slli	a1, a1, 2
	add	a1, a0, a1
.Lloop:
	sw	zero, 0(a0)
	addi	a0, a0, 4
	bne	a0, a1, .Lloop
	ret
