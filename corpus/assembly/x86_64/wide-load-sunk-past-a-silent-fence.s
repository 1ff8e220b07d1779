	.file	"<stdin>"
	.text
	.globl	f                               # -- Begin function f
	.p2align	4
	.type	f,@function
f:                                      # @f
	.cfi_startproc
# %bb.0:                                # %entry
	cmpq	$7, %rsi
	ja	.LBB0_2
# %bb.1:                                # %entry
	movl	$134, %eax
	btq	%rsi, %rax
	jae	.LBB0_2
# %bb.3:                                # %b4
	movl	(%rdi), %eax
	movl	28(%rdi), %ecx
	#MEMBARRIER
	movl	4(%rdi), %edx
	movl	%eax, %esi
	movl	%ecx, %eax
	addq	%rsi, %rax
	addq	%rdx, %rax
	retq
.LBB0_2:                                # %b1
	xorl	%eax, %eax
	retq
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
