f:
	xorl	%eax, %eax
	jmp	g@PLT
