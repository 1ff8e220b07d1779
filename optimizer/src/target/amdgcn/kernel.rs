//! What the runtime needs to launch a kernel: its arguments, its descriptor and its entry in the file's metadata.
//!
//! Every kernel asks for the inputs that llc gives one that promises nothing.

use super::{CONSTANT, GLOBAL, Generation, Gpu, LOCAL, is_hsa};
use crate::machine::*;
use ldst_ir::{ByName, ConstantKind, Function, Module, Type};

/// What a printed function takes up.
pub struct Resources {
    pub vector_registers: u32,
    pub scalar_registers: u32,
    pub stack_bytes: i64,
}

impl Generation {
    pub fn argument_pointer(self) -> Reg {
        Reg::new(Bank::Uniform, self.pick(8, 4), 8)
    }

    /// The group's three ids follow the user's registers.
    pub fn user_registers(self) -> u32 {
        self.pick(14, 13)
    }
}

impl Gpu<'_> {
    /// The offset and the size of each argument.
    fn arguments(&self) -> Vec<(u64, u64)> {
        let (layout, mut end) = (&self.module.layout, 0u64);
        let place = |param: &ldst_ir::Param| {
            let (offset, size) =
                (end.next_multiple_of(layout.abi_align(&param.ty)), layout.alloc_size(&param.ty).unwrap_or(0));
            end = offset + size;
            (offset, size)
        };
        self.function.params.iter().map(place).collect()
    }

    /// Scalar loads read whole words, so a small argument is cut from the one that holds it.
    pub(super) fn kernel_signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        let pass = |((ty, _), (offset, _)): (&(Type, _), (u64, u64))| {
            let (lanes, start) = (Lanes::of(&self.module.layout, ty)?, offset - offset % 4);
            let align = crate::analysis::align_at(16, start as i64);
            let place = Place::Memory { name: 0, offset: start, bytes: lanes.total().div_ceil(32) * 4, align };
            let parts = [Part { place, bits: lanes.total(), shift: 8 * (offset % 4) as u32 }][..].into();
            Ok(Passing {
                lane_bits: lanes.bits,
                parts,
                pointer: Some(Place::Register(self.generation.argument_pointer())),
            })
        };
        if !prototype.results.is_empty() {
            return Err("a kernel with a result".into());
        }
        Ok(Signature {
            params: prototype.params.iter().zip(self.arguments()).map(pass).collect::<Lowered<_>>()?,
            ..Signature::default()
        })
    }

    /// The address of each variable in local memory that the function names, and the bytes that they take.
    pub(super) fn local_variables(&self) -> Lowered<(ByName<u64>, u64)> {
        let (mut addresses, mut end) = (ByName::default(), 0u64);
        if self.module.globals.values().all(|global| global.space != LOCAL) {
            return Ok((addresses, end));
        }
        let mut locals: Vec<_> = self
            .module
            .extract(self.function)
            .globals
            .into_iter()
            .filter(|(_, global)| global.space == LOCAL)
            .collect();
        // One without a size takes what the launch adds.
        locals.sort_by_key(|(_, global)| self.module.layout.alloc_size(&global.ty) == Some(0));
        for (name, global) in locals {
            if global
                .initializer
                .as_ref()
                .is_some_and(|c| !matches!(c.kind, ConstantKind::Undef | ConstantKind::Poison))
            {
                return Err(format!("an initializer for @{name} in local memory"));
            }
            let image = Image::of(&self.module.layout, &global)?;
            let address = end.next_multiple_of(image.align);
            end = address.saturating_add(image.size).min(1 << 32);
            addresses.insert(name, address);
        }
        if end > 1 << 16 { Err(format!("{end} bytes of local memory")) } else { Ok((addresses, end)) }
    }

    /// Writes the descriptor, and the entry for the metadata.
    pub(super) fn describe_kernel(&self, resources: &Resources, out: &mut Writer) -> Lowered<()> {
        let (name, generation) = (elf::symbol(self.module, &self.function.name), self.generation);
        let (arguments, local_bytes) = (self.arguments(), self.local_variables()?.1);
        let argument_bytes = arguments.last().map_or(0, |(offset, size)| offset + size).next_multiple_of(4);
        let vector_registers = resources.vector_registers.max(3);
        let scalar_registers = resources.scalar_registers.max(generation.user_registers() + 4);
        let has_stack = i64::from(resources.stack_bytes > 0);
        let fields: &[(&str, i64)] = &[
            ("group_segment_fixed_size", local_bytes as i64),
            ("private_segment_fixed_size", resources.stack_bytes),
            ("kernarg_size", argument_bytes as i64),
            ("user_sgpr_count", generation.user_registers().into()),
            ("user_sgpr_dispatch_ptr", 1),
            ("user_sgpr_queue_ptr", 1),
            ("user_sgpr_kernarg_segment_ptr", 1),
            ("user_sgpr_dispatch_id", 1),
            ("system_sgpr_workgroup_id_x", 1),
            ("system_sgpr_workgroup_id_y", 1),
            ("system_sgpr_workgroup_id_z", 1),
            ("system_vgpr_workitem_id", 2),
            ("next_free_vgpr", vector_registers.into()),
            ("next_free_sgpr", scalar_registers.into()),
        ];
        let gfx9 = [
            ("user_sgpr_private_segment_buffer", 1),
            ("user_sgpr_flat_scratch_init", 1),
            ("system_sgpr_private_segment_wavefront_offset", has_stack),
        ];
        let gfx11 = [("wavefront_size32", 1), ("workgroup_processor_mode", 1), ("enable_private_segment", has_stack)];
        emit!(out, ".section\t.rodata,\"a\",@progbits\n\t.p2align\t6, 0x0\n\t.amdhsa_kernel {name}");
        fields
            .iter()
            .chain(&generation.pick(gfx9, gfx11))
            .for_each(|(field, value)| emit!(out, "\t.amdhsa_{field} {value}"));
        emit!(out, ".end_amdhsa_kernel\n\t.text");

        let described = self.function.params.iter().zip(arguments).map(|(param, (offset, size))| {
            format!("\n      - {{ .offset: {offset}, .size: {size}, .value_kind: {} }}", value_kind(&param.ty))
        });
        let described = Some(described.collect::<String>()).filter(|text| !text.is_empty()).unwrap_or(" []".into());
        out.entry = format!(
            "\n  - .name: '{0}'\n    .symbol: '{0}.kd'\n    .args:{described}",
            self.function.name.replace('\'', "''")
        );
        let facts = [
            ("group_segment_fixed_size", local_bytes),
            ("private_segment_fixed_size", resources.stack_bytes as u64),
            ("kernarg_segment_size", argument_bytes),
            ("kernarg_segment_align", 64),
            ("max_flat_workgroup_size", 1024),
            ("sgpr_count", u64::from(scalar_registers) + generation.pick(6, 2)),
            ("vgpr_count", vector_registers.into()),
            ("wavefront_size", generation.pick(64, 32)),
        ];
        out.entry.extend(facts.map(|(key, value)| format!("\n    .{key}: {value}")));
        Ok(())
    }
}

fn value_kind(ty: &Type) -> &'static str {
    match ty {
        Type::Ptr(LOCAL) => "dynamic_shared_pointer, .address_space: local, .pointee_align: 16",
        Type::Ptr(GLOBAL) => "global_buffer, .address_space: global",
        Type::Ptr(CONSTANT) => "global_buffer, .address_space: constant",
        Type::Ptr(0) => "global_buffer, .address_space: generic",
        _ => "by_value",
    }
}

fn target_id(module: &Module, function: Option<&Function>) -> String {
    let mut parts = module.triple.as_deref().unwrap_or_default().split('-');
    let triple = [(); 4].map(|()| parts.next().unwrap_or_default()).join("-");
    let xnack =
        function.filter(|function| Generation::of(function) == Ok(Generation::Gfx9)).and_then(|f| feature(f, "xnack"));
    let xnack = xnack.map_or("", |is_on| if is_on { ":xnack+" } else { ":xnack-" });
    format!("{triple}-{}{xnack}", function.and_then(cpu).unwrap_or("gfx900"))
}

pub fn file(file: &File) -> Lowered<String> {
    let id = target_id(file.module, file.functions.first().map(|each| each.0));
    if file.functions.iter().any(|(function, _)| target_id(file.module, Some(function)) != id) {
        return Err("functions for different processors in one module".into());
    }
    let version = if is_hsa(file.module) { "\t.amdhsa_code_object_version 5\n" } else { "" };
    let mut text = elf::file(file, &format!("\t.amdgcn_target \"{id}\"\n{version}"), |global| global.space != LOCAL)?;
    let kernels: String = file.functions.iter().map(|(_, compiled)| compiled.entry.as_str()).collect();
    if !kernels.is_empty() {
        text += &format!("\t.amdgpu_metadata\n---\namdhsa.kernels:{kernels}\namdhsa.target: '{id}'\n");
        text += "amdhsa.version: [1, 2]\n...\n\t.end_amdgpu_metadata\n";
    }
    Ok(text)
}
