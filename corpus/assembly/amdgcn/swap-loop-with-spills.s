	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_xor_saveexec_b32 s0, -1
	scratch_store_b32 off, v6, s32 offset:24
	s_mov_b32 exec_lo, s0
	scratch_store_b32 off, v2, s32 offset:16
	v_mov_b32_e32 v2, v1
	v_mov_b32_e32 v1, v2
	v_mov_b32_e32 v3, v1
	v_mov_b32_e32 v2, v0
	scratch_store_b64 off, v[2:3], s32 offset:8
	flat_load_b32 v0, v[0:1]
	s_mov_b32 s0, 0
	v_writelane_b32 v6, s0, 0
	s_or_saveexec_b32 s3, -1
	scratch_store_b32 off, v6, s32
	s_mov_b32 exec_lo, s3
	s_waitcnt vmcnt(0) lgkmcnt(0)
	scratch_store_b32 off, v0, s32 offset:4
.LBB0_1:
	s_or_saveexec_b32 s3, -1
	scratch_load_b32 v6, off, s32
	s_mov_b32 exec_lo, s3
	s_waitcnt vmcnt(0)
	v_readlane_b32 s1, v6, 0
	scratch_load_b32 v1, off, s32 offset:4
	scratch_load_b64 v[2:3], off, s32 offset:8
	scratch_load_b32 v0, off, s32 offset:16
	s_waitcnt vmcnt(0)
	v_and_b32_e64 v0, v1, v0
	v_not_b32_e32 v4, v0
	v_mov_b32_e32 v5, v1
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_waitcnt_vscnt null, 0x0
	flat_atomic_cmpswap_b32 v0, v[2:3], v[4:5] glc
	s_waitcnt vmcnt(0) lgkmcnt(0)
	buffer_gl1_inv
	buffer_gl0_inv
	v_cmp_eq_u32_e64 s0, v0, v1
	s_or_b32 s0, s0, s1
	s_mov_b32 s1, s0
	v_writelane_b32 v6, s1, 0
	v_mov_b32_e32 v1, v0
	scratch_store_b32 off, v1, s32 offset:4
	scratch_store_b32 off, v0, s32 offset:20
	s_mov_b32 s1, s0
	v_writelane_b32 v6, s1, 1
	s_or_saveexec_b32 s3, -1
	scratch_store_b32 off, v6, s32
	s_mov_b32 exec_lo, s3
	s_and_not1_b32 exec_lo, exec_lo, s0
	s_cbranch_execnz .LBB0_1
	s_or_saveexec_b32 s3, -1
	scratch_load_b32 v6, off, s32
	s_mov_b32 exec_lo, s3
	s_waitcnt vmcnt(0)
	v_readlane_b32 s0, v6, 1
	s_or_b32 exec_lo, exec_lo, s0
	scratch_load_b32 v0, off, s32 offset:20
	s_xor_saveexec_b32 s0, -1
	scratch_load_b32 v6, off, s32 offset:24
	s_mov_b32 exec_lo, s0
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	f, .Lfunc_end0-f

	.set f.num_vgpr, 7
	.set f.num_agpr, 0
	.set f.numbered_sgpr, 33
	.set f.num_named_barrier, 0
	.set f.private_seg_size, 32
	.set f.uses_vcc, 0
	.set f.uses_flat_scratch, 0
	.set f.has_dyn_sized_stack, 0
	.set f.has_recursion, 0
	.set f.has_indirect_call, 0
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 7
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
