	.file	"<stdin>"
	.text
	.globl	f
	.p2align	4
	.type	f,@function
f:
	.cfi_startproc
	retq
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc

	.section	".note.GNU-stack","",@progbits
