	.attribute	4, 16
	.attribute	5, "rv64i2p1_m2p0_a2p1_zmmul1p0_zaamo1p0_zalrsc1p0"
	.file	"red-r2-2080.ll"
	.text
	.globl	f                               # -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      # @f
	.cfi_startproc
# %bb.0:                                # %entry
	addi	sp, sp, -32
	.cfi_def_cfa_offset 32
	slli	a1, a1, 2
	mv	a2, sp
	add	a1, a2, a1
	lui	a2, 905790
	addi	a2, a2, -1245
	sw	a2, 0(a1)
	lwu	a1, 0(sp)
	#MEMBARRIER
	lwu	a2, 16(a5)
	lhu	a4, 18(a5)
	lbu	a3, 16(a3)
	lb	a0, 16(a0)
	add	a1, a1, a4
	add	a2, a3, a2
	slli	a0, a0, 56
	add	a1, a1, a2
	srli	a0, a0, 48
	add	a0, a1, a0
	fence	r, rw
	addi	sp, sp, 32
	.cfi_def_cfa_offset 0
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
