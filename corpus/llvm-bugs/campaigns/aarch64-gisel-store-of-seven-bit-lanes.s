	.text
	.file	"<stdin>"
	.globl	f                               // -- Begin function f
	.p2align	2
	.type	f,@function
f:                                      // @f
	.cfi_startproc
// %bb.0:                               // %entry
                                        // kill: def $d0 killed $d0 def $q0
	umov	w8, v0.b[0]
	umov	w9, v0.b[1]
	umov	w10, v0.b[2]
	umov	w11, v0.b[3]
	umov	w12, v0.b[4]
	and	w8, w8, #0x7f
	and	w9, w9, #0x7f
	and	w10, w10, #0x7f
	strb	w8, [x0]
	umov	w8, v0.b[5]
	and	w11, w11, #0x7f
	strb	w9, [x0]
	umov	w9, v0.b[6]
	strb	w10, [x0, #1]
	umov	w10, v0.b[7]
	strb	w11, [x0, #2]
	and	w11, w12, #0x7f
	and	w8, w8, #0x7f
	strb	w11, [x0, #3]
	strb	w8, [x0, #4]
	and	w8, w9, #0x7f
	strb	w8, [x0, #5]
	and	w8, w10, #0x7f
	strb	w8, [x0, #6]
	ret
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
