	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b64 s[4:5], src_shared_base
	v_mov_b32_e32 v1, s5
	v_cmp_ne_u32_e32 vcc, -1, v0
	v_cndmask_b32_e64 v2, 0, v0, vcc
	v_cndmask_b32_e64 v3, 0, v1, vcc
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, 0
	flat_store_dwordx2 v[2:3], v[0:1]
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.section	".note.GNU-stack","",@progbits
