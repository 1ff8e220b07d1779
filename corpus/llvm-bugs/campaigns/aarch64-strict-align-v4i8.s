	.text
	.file	"<stdin>"
	.globl	f                               // -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      // @f
	.cfi_startproc
// %bb.0:                               // %entry
	ldur	s0, [x0, #11]
	ushll	v0.8h, v0.8b, #0
	umov	w8, v0.h[0]
	sxtb	w8, w8
	str	w8, [x1]
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
