.version 6.3
.target sm_70
.address_size 64

.extern .func (.param .b32 func_retval0) f_$_callee0(
	.param .b64 f_$_callee0_param_0
);

.visible .func f()
{
	.reg .pred %p<2>;
	.reg .b32 %r<4>;
	.reg .b64 %rd<4>;
	.local .align 16 .b8 __local_depot1[32];
	.reg .b64 %SP;
	.reg .b64 %SPL;
	mov.b64 %SPL, __local_depot1;
	cvta.local.u64 %SP, %SPL;
	add.u64 %rd3, %SP, 0;
	{
	.param .b64 param0;
	.param .b32 retval0;
	st.param.b64 [param0], %rd3;
	call.uni (retval0), f_$_callee0, (param0);
	}
	ld.volatile.b8 %r2, [%rd3];
	ret;
}
