	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.globl	f
	.p2align	8
	.type	f,@function
f:
	s_load_dwordx8 s[12:19], s[8:9], 0x0
	s_load_dwordx2 s[4:5], s[8:9], 0x20
	s_waitcnt lgkmcnt(0)
	s_bfe_u32 s6, s14, 0x10000
	v_mov_b32_e32 v0, s6
	v_mov_b32_e32 v1, s12
	v_mov_b32_e32 v2, s13
	v_mov_b32_e32 v3, 17
	v_mov_b32_e32 v4, 0
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[28:29], vcc
	flat_store_dwordx2 v[1:2], v[3:4]
	s_or_b64 exec, exec, s[28:29]
	s_bfe_u32 s14, s14, 0x10001
	v_mov_b32_e32 v0, s14
	v_mov_b32_e32 v1, s12
	v_mov_b32_e32 v2, s13
	v_mov_b32_e32 v3, -2
	v_mov_b32_e32 v4, -1
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[28:29], vcc
	flat_store_dwordx2 v[1:2], v[3:4] offset:8
	s_or_b64 exec, exec, s[28:29]
	v_mov_b32_e32 v0, s12
	v_mov_b32_e32 v1, s13
	flat_load_ubyte v2, v[0:1]
	v_mov_b32_e32 v0, s6
	v_mov_b32_e32 v3, s12
	v_mov_b32_e32 v4, s13
	v_mov_b32_e32 v5, s16
	v_mov_b32_e32 v6, s17
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[28:29], vcc
	flat_store_dwordx2 v[3:4], v[5:6]
	s_or_b64 exec, exec, s[28:29]
	v_mov_b32_e32 v0, s14
	v_mov_b32_e32 v3, s12
	v_mov_b32_e32 v4, s13
	v_mov_b32_e32 v5, s18
	v_mov_b32_e32 v6, s19
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[28:29], vcc
	flat_store_dwordx2 v[3:4], v[5:6] offset:8
	s_or_b64 exec, exec, s[28:29]
	v_mov_b32_e32 v0, s4
	v_mov_b32_e32 v1, s5
	v_mov_b32_e32 v3, 0
	s_waitcnt vmcnt(0) lgkmcnt(0)
	flat_store_dwordx2 v[0:1], v[2:3] offset:192
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel f
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 40
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 1
		.amdhsa_user_sgpr_queue_ptr 1
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 1
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_vgpr_workitem_id 2
		.amdhsa_next_free_vgpr 7
		.amdhsa_next_free_sgpr 30
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_flat_scratch_init 1
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
	.end_amdhsa_kernel
	.text
.Lfunc_end1:
	.size	f, .Lfunc_end1-f
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .name: 'f'
    .symbol: 'f.kd'
    .args:
      - { .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: generic }
      - { .offset: 8, .size: 1, .value_kind: by_value }
      - { .offset: 16, .size: 16, .value_kind: by_value }
      - { .offset: 32, .size: 8, .value_kind: global_buffer, .address_space: generic }
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .kernarg_segment_size: 40
    .kernarg_segment_align: 64
    .max_flat_workgroup_size: 1024
    .sgpr_count: 36
    .vgpr_count: 7
    .wavefront_size: 64
amdhsa.target: 'amdgcn-amd-amdhsa--gfx900'
amdhsa.version: [1, 2]
...
	.end_amdgpu_metadata
