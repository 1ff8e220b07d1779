//! How a function, a kernel or a shader starts, and where its arguments and results are.

use super::{GLOBAL, Gcn, Mode, PRIVATE, STACK_POINTER, lanes, scalar, vector, waits};
use crate::machine::{Code, Home, Machine, Member, Part, Passing, Register, Signature, Stack};
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{Attribute, Type, Value};

/// A kernel's first scalar registers, in order, with the settings that turn them on.
const USER_REGISTERS: &[(&str, u32)] = &[
    ("private_segment_buffer", 4),
    ("dispatch_ptr", 2),
    ("queue_ptr", 2),
    ("kernarg_segment_ptr", 2),
    ("dispatch_id", 2),
    ("flat_scratch_init", 2),
    ("private_segment_size", 1),
];

const SHADERS: &[&str] = &["amdgpu_ps", "amdgpu_vs", "amdgpu_cs", "amdgpu_es", "amdgpu_ls"];
const AXES: [&str; 3] = ["x", "y", "z"];

pub fn is_shader(m: &Machine) -> bool {
    m.path.function().header.convention.as_deref().is_some_and(|name| SHADERS.contains(&name))
}

fn attribute<'a>(path: &Path<'_, 'a>, wanted: &str) -> Option<&'a str> {
    path.function().attributes.iter().find_map(|attribute| match attribute {
        Attribute::String(key, Some(value)) if key == wanted => Some(value.as_str()),
        _ => None,
    })
}

/// The value of `llvm.amdgcn.NAME`, if it is the number of a work-item or a workgroup.
pub fn identity(path: &mut Path, name: &str) -> Option<Term> {
    if name.starts_with("workgroup.id.") {
        return Some(path.special(name, 32));
    }
    let value = name.starts_with("workitem.id.").then(|| path.special(name, 10))?;
    let most = attribute(path, "amdgpu-flat-work-group-size").and_then(|sizes| sizes.rsplit(',').next()?.parse().ok());
    let most = path.terms.int(32, most.unwrap_or(1024));
    let is_below = path.terms.ult(value, most);
    path.axiom(is_below);
    Some(value)
}

/// A number in the kernel's descriptor.
fn setting(m: &Machine, name: &str) -> Option<u64> {
    let operands = m.code.listing.setting(&m.path.function().name, &format!(".amdhsa_{name}"))?;
    operands.first()?.as_number().and_then(|number| u64::try_from(number).ok())
}

/// The processor that the listing names, with its features: `gfx900:xnack+`.
fn stated_target<'a>(code: &Code<'a>) -> Option<&'a str> {
    let directives = [".amdgcn_target", ".amd_amdgpu_isa"];
    let target = directives.iter().find_map(|name| code.listing.setting("", name)?.first()?.as_name())?;
    Some(&target[target.rfind("gfx")?..])
}

pub fn processor_name<'c>(code: &'c Code) -> &'c str {
    let name = code.processor.cpu.as_deref().or(stated_target(code));
    name.and_then(|name| name.split(':').next()).unwrap_or("an unnamed processor")
}

fn mode(m: &Machine) -> Step<Mode> {
    let (processor, triple) = (&m.code.processor, &m.path.pair.side(m.path.side).module.triple);
    let (cpu, stated) = (processor_name(m.code), stated_target(m.code));
    let is_gfx11 = cpu.starts_with("gfx110");
    if !is_gfx11 && !["gfx900", "gfx902", "gfx904", "gfx909", "gfx90c"].contains(&cpu) {
        return m.path.unsupported(format_args!("code for {cpu}"));
    }
    let is_hsa = triple.as_deref().is_some_and(|triple| triple.contains("amdhsa"));
    Ok(Mode {
        is_gfx11,
        mask_words: if is_gfx11 && processor.feature("wavefrontsize64") != Some(true) { 1 } else { 2 },
        spans_caches: is_gfx11 && processor.feature("cumode") != Some(true),
        replays: !is_gfx11 && processor.feature("xnack").unwrap_or(stated.is_some_and(|id| id.contains("xnack+"))),
        allows_misalignment: processor.feature("unaligned-access-mode").unwrap_or(is_hsa),
        local_size: setting(m, "group_segment_fixed_size"),
    })
}

pub fn enter(m: &mut Machine) -> Step<Gcn> {
    let (mode, signature) = (mode(m)?, m.signature()?);
    let is_kernel = signature.convention == Some("amdgpu_kernel");
    let is_callable = !is_kernel && !is_shader(m);
    let mut gcn = Gcn {
        mode,
        passing: Passing::default(),
        return_address: None,
        scratch: Vec::new(),
        lanes: lanes::Lanes::default(),
        waits: waits::Waits::new(is_callable, mode.is_gfx11),
        counter: None,
        index: None,
        packet: None,
    };
    let has_descriptor =
        if is_kernel { setting(m, "user_sgpr_private_segment_buffer") == Some(1) } else { is_callable };
    if has_descriptor && !mode.is_gfx11 && m.code.processor.feature("enable-flat-scratch") != Some(true) {
        // A kernel adds its wave's offset to the first two words.
        gcn.scratch = (0..4).map(|number| m.get(scalar(number))).skip(if is_kernel { 2 } else { 0 }).collect();
    }
    gcn.start_lanes(m);
    if is_callable {
        gcn.enter_function(m);
    } else {
        let size = setting(m, "private_segment_fixed_size").map_or(i64::MAX, |size| size as i64);
        let zero = m.int(32, 0);
        m.start_stack_at(zero, Stack { space: PRIVATE, extent: 0..size, pointer: None });
    }
    gcn.passing = if is_kernel { gcn.enter_kernel(m, &signature)? } else { assign(m, &signature)? };
    m.receive(&gcn.passing, m.anchor_of(0))?;
    m.assume_in(GLOBAL);
    m.settle_narrow_updates(4);
    gcn.note_orders(m);
    Ok(gcn)
}

/// The three numbers of a work-item, ten bits each.
fn packed_identity(m: &mut Machine, axes: usize) -> Term {
    let mut fields = Vec::new();
    for axis in &AXES[..axes] {
        fields.extend(identity(m.path, &format!("workitem.id.{axis}")).map(|value| m.resize(value, 10)));
    }
    m.join(fields)
}

fn set_workgroup(m: &mut Machine, number: u32, axis: &str) {
    identity(m.path, &format!("workgroup.id.{axis}")).into_iter().for_each(|value| m.set(scalar(number), value));
}

impl Gcn {
    fn enter_function(&mut self, m: &mut Machine) {
        let anchor = m.start_stack(Stack { space: PRIVATE, extent: 0..i64::MAX, pointer: None });
        let stack_pointer = self.scaled(m, anchor);
        m.start_with(STACK_POINTER, stack_pointer);
        let [low, high] = [30, 31].map(|number| m.get(scalar(number)));
        self.return_address = Some(m.concat(high, low));
        if m.path.pair.side(m.path.side).module.functions.keys().any(|name| name.starts_with("llvm.amdgcn.work")) {
            let identity = packed_identity(m, 3);
            let identity = m.padded(identity, 32);
            m.set(vector(31), identity);
            AXES.iter().zip(12..).for_each(|(axis, number)| set_workgroup(m, number, axis));
        }
    }

    fn enter_kernel(&mut self, m: &mut Machine, signature: &Signature) -> Step<Passing> {
        if self.mode.local_size.is_none() {
            return m.path.unsupported("a kernel without an `.amdhsa_kernel` block");
        }
        let ((area, anchor), mut next) = (m.new_area(16), 0);
        for &(name, count) in USER_REGISTERS
            .iter()
            .filter(|(name, _)| setting(m, &format!("user_sgpr_{name}")) == Some(1))
            .collect::<Vec<_>>()
        {
            if name == "kernarg_segment_ptr" {
                m.halves(anchor).into_iter().zip(next..).for_each(|(half, number)| m.set(scalar(number), half));
            }
            if name == "dispatch_ptr" {
                let packet = m.new_area(4).1;
                m.halves(packet).into_iter().zip(next..).for_each(|(half, number)| m.set(scalar(number), half));
                self.packet = Some(packet);
            }
            next += count;
        }
        let is_on = |axis: &&&str| {
            setting(m, &format!("system_sgpr_workgroup_id_{axis}")).unwrap_or((**axis == "x").into()) == 1
        };
        let (axes, first) = (
            AXES.iter().filter(is_on).collect::<Vec<_>>(),
            setting(m, "user_sgpr_count").map_or(next, |count| count.min(32) as u32),
        );
        axes.into_iter().zip(first..).for_each(|(axis, number)| set_workgroup(m, number, axis));
        let identity = packed_identity(m, setting(m, "system_vgpr_workitem_id").unwrap_or(0).min(2) as usize + 1);
        let words = if self.mode.is_gfx11 { vec![identity] } else { m.lanes(identity, 10) };
        words.into_iter().zip(0..).for_each(|(word, number)| m.set(vector(number), word));
        let (mut arguments, mut offset, layout) = (Vec::new(), 0u64, m.path.pair.layout);
        for members in signature.arguments.chunk_by(|a, b| a.value == b.value) {
            let ty = &m.path.function().params[members[0].value].ty;
            m.check_flat(ty)?;
            offset = offset.next_multiple_of(layout.abi_align(ty));
            if !members.iter().any(|member| member.ty.is_vector() && member.bits % 8 != 0) {
                arguments.extend(m.laid_out(members, area, offset));
            } else if ty.is_vector() {
                let lanes = m.path.source.params[members[0].value].clone();
                let bits = m.join(lanes.iter().map(|lane| lane.bits));
                let bytes = m.padded(bits, m.path.terms.width(bits).next_multiple_of(8));
                m.write_area(area, offset as i64, bytes);
            } else {
                return m.path.unsupported("a vector of bits in an aggregate as a kernel's argument");
            }
            offset += m.path.alloc_size(ty)?;
        }
        Ok(Passing { arguments, ..Passing::default() })
    }
}

/// The registers that values go to in turn, and then the stack.
struct Assigner {
    next: [u32; 2],
    end: [u32; 2],
    stack: i64,
}

impl Assigner {
    fn home(&mut self, is_scalar: bool) -> Home {
        let bank = usize::from(!is_scalar);
        if self.next[bank] == self.end[bank] {
            self.stack += 4;
            return Home::Stack(self.stack - 4);
        }
        self.next[bank] += 1;
        Home::Register(Register::new(bank as u8, self.next[bank] - 1))
    }

    /// A word for each word of a lane, or for two lanes of 16 bits.
    fn parts(&mut self, member: &Member, is_scalar: bool) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for (lane, low) in itertools::iproduct!(0..member.ty.lanes(), (0..member.bits).step_by(32)) {
            let part = match parts.last().filter(|_| member.bits == 16 && lane % 2 == 1).map(|last| last.home) {
                Some(Home::Stack(offset)) => member.part(lane, Home::Stack(offset + 2)),
                Some(home) => Part { at: 16, ..member.part(lane, home) },
                None => member.part(lane, self.home(is_scalar)),
            };
            let extension = member.extension(32).filter(|_| !member.ty.is_vector());
            parts.push(Part { low, bits: (member.bits - low).min(32), extension, ..part });
        }
        parts
    }
}

/// A pixel shader gets only those of its first 16 inputs that it uses, or that its attributes ask for.
fn pixel_inputs<'t>(m: &Machine, arguments: &[Member<'t>], assigner: &mut Assigner) -> Vec<Member<'t>> {
    let function = m.path.function();
    let mut used = vec![false; function.params.len()];
    for (_, inst) in function.body() {
        inst.op.for_each_operand(|operand| {
            if let Value::Param(index) = operand {
                used[*index as usize] = true
            }
        });
    }
    let mut enabled: u64 = attribute(m.path, "InitialPSInputAddr").and_then(|bits| bits.parse().ok()).unwrap_or(0);
    let (mut kept, mut input) = (Vec::new(), 0);
    for member in arguments {
        if !member.is_in_register && input < 16 {
            enabled |= u64::from(used[member.value]) << input;
            input += 1;
            if enabled >> (input - 1) & 1 == 0 {
                continue;
            }
        }
        kept.push(*member);
    }
    // The hardware needs one pair of interpolants at least.
    if enabled & 0x7f == 0 || (enabled & 0xf == 0 && enabled >> 11 & 1 == 1) {
        assigner.next[1] = 2;
    }
    kept
}

pub fn assign(m: &Machine, signature: &Signature) -> Step<Passing> {
    let is_shader = signature.convention.is_some_and(|name| SHADERS.contains(&name));
    if let Some(name) = signature.convention.filter(|name| !is_shader && *name != "fastcc") {
        return m.path.unsupported(format_args!("the convention {name}"));
    }
    if signature.fixed.is_some() || (!is_shader && signature.arguments.iter().any(|member| member.is_in_register)) {
        return m.path.unsupported("a variadic call, or `inreg` outside a shader,");
    }
    let assigner = |vectors| Assigner { next: [0; 2], end: [44, if is_shader { 136 } else { vectors }], stack: 0 };
    let (mut taken, mut given) = (assigner(31), assigner(32));
    let members = match signature.convention {
        Some("amdgpu_ps") => pixel_inputs(m, &signature.arguments, &mut taken),
        _ => signature.arguments.clone(),
    };
    let arguments = members.iter().flat_map(|member| taken.parts(member, member.is_in_register)).collect();
    let is_scalar = |member: &Member| is_shader && !matches!(member.ty.scalar(), Type::Float(_));
    let results = signature.results.iter().flat_map(|member| given.parts(member, is_scalar(member))).collect();
    if given.stack > 0 {
        return m.path.unsupported("a result that is returned in memory");
    }
    Ok(Passing { arguments, results, stack_bytes: taken.stack })
}
