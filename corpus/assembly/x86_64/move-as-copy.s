f:
	movl	$96, %edx
	jmp	memcpy@PLT
