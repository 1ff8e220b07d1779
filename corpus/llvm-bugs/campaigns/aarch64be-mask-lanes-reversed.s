	.text
	.file	"<stdin>"
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0                          // -- Begin function f
.LCPI0_0:
	.word	1                               // 0x1
	.word	2                               // 0x2
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:                                      // @f
	.cfi_startproc
// %bb.0:                               // %entry
	rev64	v0.2s, v0.2s
	adrp	x8, .LCPI0_0
	add	x8, x8, :lo12:.LCPI0_0
	ld1	{ v1.2s }, [x8]
	shl	v0.2s, v0.2s, #31
	cmlt	v0.2s, v0.2s, #0
	and	v0.8b, v0.8b, v1.8b
	addp	v0.2s, v0.2s, v0.2s
	fmov	w8, s0
	tbz	w8, #1, .LBB0_2
// %bb.1:                               // %cond.load
	movi	v0.2d, #0000000000000000
	ld1	{ v0.h }[0], [x0]
	tbnz	w8, #0, .LBB0_3
	b	.LBB0_4
.LBB0_2:
	movi	v0.2d, #0000000000000000
	tbz	w8, #0, .LBB0_4
.LBB0_3:                                // %cond.load1
	add	x8, x0, #2
	ld1	{ v0.h }[2], [x8]
.LBB0_4:                                // %else2
	rev64	v0.2s, v0.2s
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
