.version 3.2
.target sm_30
.address_size 64

.visible .func (.param .b32 result) f(.param .b64 a, .param .b64 b, .param .b32 n)
{
	.reg .pred %p<3>;
	.reg .b32 %r<5>;
	.reg .b64 %rd<4>;
	ld.param.b64 %rd1, [a];
	ld.param.b64 %rd2, [b];
	ld.param.b32 %r1, [n];
	mov.b32 %r3, 0;
	mov.b32 %r4, 0;
$Lloop:
	ld.b32 %r2, [%rd1];
	st.b32 [%rd2], %r2;
	add.s32 %r4, %r4, %r2;
	add.s32 %r3, %r3, 1;
	add.s64 %rd2, %rd2, 4;
	add.s64 %rd1, %rd1, 4;
	setp.lt.s32 %p1, %r3, %r1;
	@%p1 bra $Lloop;
	st.param.b32 [result], %r4;
	ret;
}
