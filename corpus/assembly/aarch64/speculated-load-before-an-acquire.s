	.text
	.file	"<stdin>"
	.globl	f                               // -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      // @f
	.cfi_startproc
// %bb.0:                               // %entry
	ldrb	w8, [x0, #22]
	and	w9, w1, #0x1
	tst	w9, #0x1
	add	x9, x0, #22
	csel	x0, x8, xzr, ne
	ldarb	wzr, [x9]
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
