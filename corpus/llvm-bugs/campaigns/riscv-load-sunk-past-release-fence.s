	.attribute	4, 16
	.attribute	5, "rv64i2p1_m2p0_a2p1_zmmul1p0_zaamo1p0_zalrsc1p0"
	.file	"<stdin>"
	.text
	.globl	f                               # -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      # @f
	.cfi_startproc
# %bb.0:                                # %entry
	andi	a0, a0, 1
	fence	r, rw
	fence	rw, w
	beqz	a0, .LBB0_2
# %bb.1:                                # %b1
	lhu	a0, 0(a1)
.LBB0_2:                                # %b2
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
