f:
	movb	$1, %al
	jmp	g@PLT
