	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b32 s26, s33
	s_mov_b32 s33, s32
	s_or_saveexec_b64 s[28:29], -1
	buffer_store_dword v40, off, s[0:3], s33
	s_mov_b64 exec, s[28:29]
	buffer_store_dword v44, off, s[0:3], s33 offset:4
	buffer_store_dword v45, off, s[0:3], s33 offset:8
	buffer_store_dword v46, off, s[0:3], s33 offset:12
	v_writelane_b32 v40, s26, 0
	v_writelane_b32 v40, s30, 1
	v_writelane_b32 v40, s31, 2
	s_add_i32 s32, s32, 0x400
	v_mov_b32_e32 v44, v1
	v_mov_b32_e32 v45, v3
	v_mov_b32_e32 v46, v4
	s_getpc_b64 s[28:29]
	s_add_u32 s28, s28, f.callee0@gotpcrel32@lo+4
	s_addc_u32 s29, s29, f.callee0@gotpcrel32@hi+12
	s_load_dwordx2 s[28:29], s[28:29], 0x0
	s_waitcnt lgkmcnt(0)
	s_swappc_b64 s[30:31], s[28:29]
	v_lshrrev_b32_e32 v0, 16, v45
	v_cmp_eq_u32_e32 vcc, 1, v44
	v_cndmask_b32_e64 v0, v45, v0, vcc
	v_cmp_eq_u32_e32 vcc, 2, v44
	v_cndmask_b32_e64 v0, v0, v46, vcc
	v_lshrrev_b32_e32 v46, 16, v46
	v_cmp_eq_u32_e32 vcc, 3, v44
	v_cndmask_b32_e64 v0, v0, v46, vcc
	buffer_load_dword v44, off, s[0:3], s33 offset:4
	buffer_load_dword v45, off, s[0:3], s33 offset:8
	buffer_load_dword v46, off, s[0:3], s33 offset:12
	v_readlane_b32 s26, v40, 0
	v_readlane_b32 s30, v40, 1
	v_readlane_b32 s31, v40, 2
	s_mov_b32 s32, s33
	s_or_saveexec_b64 s[28:29], -1
	buffer_load_dword v40, off, s[0:3], s33
	s_mov_b64 exec, s[28:29]
	s_mov_b32 s33, s26
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	f, .Lfunc_end1-f
	.section	".note.GNU-stack","",@progbits
