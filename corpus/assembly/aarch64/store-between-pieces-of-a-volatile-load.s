	.file	"<stdin>"
	.text
	.globl	f                               // -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      // @f
	.cfi_startproc
// %bb.0:                               // %entry
	ldrb	w8, [x0, #8]!
	strb	w1, [x0, #4]
	ldrb	w9, [x0, #1]
	ldrb	w10, [x0, #3]
	ldrb	w11, [x0, #2]
	ldrb	w12, [x0, #5]
	ldrb	w13, [x0, #4]!
	ldrb	w14, [x0, #3]
	lsl	x11, x11, #16
	orr	x8, x8, x9, lsl #8
	ldrb	w15, [x0, #2]
	orr	x9, x11, x10, lsl #24
	orr	w10, w13, w12, lsl #8
	lsl	w15, w15, #16
	orr	x8, x9, x8
	orr	w11, w15, w14, lsl #24
	orr	w9, w11, w10
	orr	x8, x8, x9, lsl #32
	fmov	d0, x8
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
