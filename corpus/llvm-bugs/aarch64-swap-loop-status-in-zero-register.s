	.text
	.p2align	2
f:
	ldr	s1, [x0]
	b	.LBB0_2
.LBB0_1:
	fmov	s1, w10
	cmp	w10, w9
	b.eq	.LBB0_5
.LBB0_2:
	fadd	s2, s1, s0
	fmov	w9, s1
	fmov	w8, s2
.LBB0_3:
	ldaxr	w10, [x0]
	cmp	w10, w9
	b.ne	.LBB0_1
	stlxr	wzr, w8, [x0]
	cbnz	wzr, .LBB0_3
	b	.LBB0_1
.LBB0_5:
	fmov	s0, s1
	ret
