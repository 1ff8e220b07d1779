	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_add_co_u32_e32 v9, vcc, 18, v0
	v_addc_co_u32_e32 v10, vcc, 0, v1, vcc
	flat_store_short v[9:10], v2
	s_waitcnt vmcnt(0) lgkmcnt(0)
	buffer_wbinvl1_vol
	v_lshrrev_b32_e64 v0, 6, s32
	v_lshlrev_b32_e32 v3, 3, v3
	v_add_u32_e32 v0, v3, v0
	buffer_store_dword v5, v0, s[0:3], 0 offen
	s_waitcnt vmcnt(0)
	buffer_store_dword v6, v0, s[0:3], 0 offen offset:4
	s_waitcnt vmcnt(0)
	buffer_store_dword v7, v0, s[0:3], 0 offen offset:8
	s_waitcnt vmcnt(0)
	buffer_store_dword v8, v0, s[0:3], 0 offen offset:12
	s_waitcnt vmcnt(0)
	buffer_load_dword v0, off, s[0:3], s32 offset:8 glc
	s_waitcnt vmcnt(0)
	buffer_load_dword v1, off, s[0:3], s32 offset:12 glc
	s_waitcnt vmcnt(0)
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end2:
	.size	f, .Lfunc_end2-f
	.section	".note.GNU-stack","",@progbits
