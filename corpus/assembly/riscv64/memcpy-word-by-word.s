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
	lw	a2, 8(a0)
	sw	a2, 8(a1)
	lw	a2, 4(a0)
	sw	a2, 4(a1)
	lw	a0, 0(a0)
	sw	a0, 0(a1)
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f

	.option	pop
	.section	".note.GNU-stack","",@progbits
