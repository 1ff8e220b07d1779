	.file	"<stdin>"
	.text
	.globl	f                               # -- Begin function f
	.p2align	4
	.type	f,@function
f:                                      # @f
	.cfi_startproc
# %bb.0:                                # %entry
	xorl	%eax, %eax
	testb	$1, %sil
	je	.LBB0_2
# %bb.1:                                # %entry
	movl	(%rdi), %eax
.LBB0_2:                                # %entry
	retq
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
