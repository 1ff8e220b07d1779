	.ldst_virtual_registers
	.amdgcn_target "amdgcn-amd-amdpal--gfx900"
	.text
	.globl	f
	.p2align	8
	.type	f,@function
f:
	s_mov_b32 s1032, s0
	s_mov_b32 s1033, s1
	s_mov_b32 s1034, s2
	s_mov_b32 s1035, s3
	s_mov_b32 s1036, s4
	s_mov_b32 s1037, s5
	s_mov_b32 s1038, s6
	s_mov_b32 s1039, s7
	v_mov_b32_e32 v1040, v2
	s_mov_b32 s1044, s8
	s_mov_b32 s1045, s9
	s_mov_b32 s1046, s10
	s_mov_b32 s1047, s11
	v_mov_b32_e32 v1054, v3
	v_mov_b32_e32 v1055, v4
	v_mov_b32_e32 v1041, v1040
	image_load v[1042:1043], v[1040:1041], s[1032:1039] dmask:0x3 unorm
	v_mov_b32_e32 v1048, 0
	buffer_store_dword v1048, off, s[1044:1047], 0
	v_mov_b32_e32 v1050, v1040
	v_mov_b32_e32 v1051, v1040
	image_load v1052, v[1050:1051], s[1032:1039] dmask:0x4 unorm
	v_mov_b32_e32 v1053, 0
	s_waitcnt vmcnt(0)
	v_add_co_u32_e32 v1024, vcc, v1052, v1042
	v_addc_co_u32_e32 v1025, vcc, v1053, v1043, vcc
	flat_store_dwordx2 v[1054:1055], v[1024:1025]
	s_endpgm
.Lfunc_end3:
	.size	f, .Lfunc_end3-f
	.section	".note.GNU-stack","",@progbits
