	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_xor_saveexec_b32 s0, -1
	scratch_store_b32 off, v32, s32 offset:80
	s_mov_b32 exec_lo, s0
	v_mov_b32_e32 v17, v15
	v_mov_b32_e32 v18, v14
	v_mov_b32_e32 v19, v13
	v_mov_b32_e32 v20, v12
	v_mov_b32_e32 v21, v11
	v_mov_b32_e32 v22, v10
	v_mov_b32_e32 v23, v9
	v_mov_b32_e32 v24, v8
	v_mov_b32_e32 v25, v7
	v_mov_b32_e32 v26, v6
	v_mov_b32_e32 v27, v5
	v_mov_b32_e32 v28, v4
	v_mov_b32_e32 v29, v3
	v_mov_b32_e32 v30, v2
	v_mov_b32_e32 v31, v1
	v_mov_b32_e32 v1, v31
	v_mov_b32_e32 v2, v30
	v_mov_b32_e32 v3, v29
	v_mov_b32_e32 v4, v28
	v_mov_b32_e32 v5, v27
	v_mov_b32_e32 v6, v26
	v_mov_b32_e32 v7, v25
	v_mov_b32_e32 v8, v24
	v_mov_b32_e32 v9, v23
	v_mov_b32_e32 v10, v22
	v_mov_b32_e32 v11, v21
	v_mov_b32_e32 v12, v20
	v_mov_b32_e32 v13, v19
	v_mov_b32_e32 v14, v18
	v_mov_b32_e32 v15, v17
	scratch_store_b128 off, v[0:3], s32 offset:8
	scratch_store_b128 off, v[4:7], s32 offset:24
	scratch_store_b128 off, v[8:11], s32 offset:40
	scratch_store_b128 off, v[12:15], s32 offset:56
	s_mov_b32 s0, 15
	v_and_b32_e64 v0, v16, s0
	scratch_store_b32 off, v0, s32 offset:4
	s_mov_b32 s0, exec_lo
	v_writelane_b32 v32, s0, 0
	s_or_saveexec_b32 s3, -1
	scratch_store_b32 off, v32, s32
	s_mov_b32 exec_lo, s3
.LBB0_1:
	s_or_saveexec_b32 s3, -1
	scratch_load_b32 v32, off, s32
	s_mov_b32 exec_lo, s3
	s_waitcnt vmcnt(0)
	v_readlane_b32 s0, v32, 1
	scratch_load_b32 v17, off, s32 offset:72
	scratch_load_b128 v[0:3], off, s32 offset:8
	scratch_load_b128 v[4:7], off, s32 offset:24
	scratch_load_b128 v[8:11], off, s32 offset:40
	scratch_load_b128 v[12:15], off, s32 offset:56
	scratch_load_b32 v16, off, s32 offset:4
	s_waitcnt vmcnt(0)
	v_readfirstlane_b32 s1, v16
	v_cmp_eq_u32_e64 s0, s1, v16
	s_and_saveexec_b32 s0, s0
	s_mov_b32 m0, s1
	v_movrels_b32_e32 v0, v0
	scratch_store_b32 off, v0, s32 offset:76
	scratch_store_b32 off, v0, s32 offset:72
	s_mov_b32 s1, s0
	v_writelane_b32 v32, s1, 1
	s_or_saveexec_b32 s3, -1
	scratch_store_b32 off, v32, s32
	s_mov_b32 exec_lo, s3
	s_xor_b32 exec_lo, exec_lo, s0
	s_cbranch_execnz .LBB0_1
	s_or_saveexec_b32 s3, -1
	scratch_load_b32 v32, off, s32
	s_mov_b32 exec_lo, s3
	s_waitcnt vmcnt(0)
	v_readlane_b32 s0, v32, 0
	s_mov_b32 exec_lo, s0
	scratch_load_b32 v0, off, s32 offset:76
	s_xor_saveexec_b32 s0, -1
	scratch_load_b32 v32, off, s32 offset:80
	s_mov_b32 exec_lo, s0
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	f, .Lfunc_end0-f

	.set f.num_vgpr, 33
	.set f.num_agpr, 0
	.set f.numbered_sgpr, 33
	.set f.num_named_barrier, 0
	.set f.private_seg_size, 88
	.set f.uses_vcc, 0
	.set f.uses_flat_scratch, 0
	.set f.has_dyn_sized_stack, 0
	.set f.has_recursion, 0
	.set f.has_indirect_call, 0
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 33
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 33
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
