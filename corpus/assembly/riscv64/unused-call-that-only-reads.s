	.attribute	4, 16
	.attribute	5, "rv64i2p1"
	.file	"<stdin>"
	.option	push
	.option	arch, +a, +m, +zaamo, +zalrsc, +zmmul
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	addi	sp, sp, -16
	sd	ra, 8(sp)
	sd	s0, 0(sp)
	mv	s0, a0
	call	g
	li	a0, 1
	sw	a0, 0(s0)
	mv	a0, s0
	call	g
	ld	ra, 8(sp)
	ld	s0, 0(sp)
	addi	sp, sp, 16
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f

	.option	pop
	.section	".note.GNU-stack","",@progbits
