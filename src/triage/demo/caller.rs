//! The IR of a program that calls a function as a counterexample says, and prints the value that goes wrong.
//!
//! It needs no C library. Each object lies between two pages that cannot be accessed, at an address that the source's
//! alignments cannot tell from the counterexample's. An undefined argument is zero.

use crate::programs::Program;
use ldst_ir::{Attribute, Function, Linux, Op, Type};
use ldst_validator::scene::{Lane, Object, Place, Scene, Symptom};
use std::collections::BTreeMap;

/// At least the size of a page on any system.
const PAGE: u64 = 1 << 16;

const LARGEST_OBJECT: u64 = 1 << 24;

/// For the bytes that the source does not read, so that a target which does read them shows it.
const FILLER: u8 = 0xa5;

const LIBRARY: &str = include_str!("library.ll");

struct Caller<'a> {
    program: &'a Program,
    scene: &'a Scene,
    linux: Linux,
    /// For each object, the symbol that holds it and its offset there. A local has none.
    homes: Vec<Option<(String, i64)>>,
    top: Vec<String>,
    body: Vec<String>,
}

/// The error says why there is no such program.
pub(super) fn text(program: &Program, scene: &Scene, linux: Linux) -> Result<String, String> {
    if scene.symptom == Symptom::Other || !scene.threads.is_empty() {
        return Err("the fault is not a value or a trap that one thread is sure to see".into());
    }
    let mut caller = Caller { program, scene, linux, homes: Vec::new(), top: Vec::new(), body: Vec::new() };
    caller.act().ok_or("the counterexample needs an argument, an object or a callee that ldst cannot make")?;
    let (top, body) = (caller.top.join("\n"), caller.body.join("\n  "));
    let print =
        include_str!("print.ll").replace("WRITE", &system_call(linux, linux.write, "i64 1, ptr %text, i64 %length"));
    Ok(format!("{top}\n\ndefine void @_start() \"stackrealign\" {{\n  {body}\n  unreachable\n}}\n\n{print}\n{LIBRARY}"))
}

fn system_call(Linux { instruction, constraints, .. }: Linux, number: u32, arguments: &str) -> String {
    format!("call i64 asm sideeffect \"{instruction}\", \"{constraints},~{{memory}}\"(i64 {number}, {arguments})")
}

fn symbol(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        format!("@{name}")
    } else {
        format!("@\"{name}\"")
    }
}

/// The largest alignment that the function claims of memory that it is given.
fn largest_alignment(function: &Function) -> u64 {
    let of_attribute = |attribute: &Attribute| if let Attribute::Align(align) = attribute { *align } else { 1 };
    let of_op = |op: &Op| match op {
        Op::Load { access, .. } | Op::Store { access, .. } => access.align,
        Op::AtomicRmw { access, .. } | Op::CmpXchg { access, .. } => access.align,
        Op::Call(call) => {
            call.arguments.iter().flat_map(|each| each.attributes.iter()).map(of_attribute).fold(1, u64::max)
        }
        _ => 1,
    };
    let of_params = function.params.iter().flat_map(|param| param.attributes.iter()).map(of_attribute);
    of_params.chain(function.body().map(|(_, inst)| of_op(&inst.op))).fold(1, u64::max).min(PAGE)
}

impl Caller<'_> {
    fn act(&mut self) -> Option<()> {
        let (function, scene) = (self.program.function(), self.scene);
        self.declare()?;
        for (index, object) in scene.objects.iter().enumerate() {
            let home = self.house(index, object);
            self.homes.push(home);
        }
        scene.objects.iter().enumerate().for_each(|(index, object)| self.fill(index, object));
        let params = function.params.iter().zip(&scene.arguments);
        let arguments: Vec<_> = params.map(|(param, lanes)| self.argument(&param.ty, lanes)).collect::<Option<_>>()?;
        let convention = function.header.convention.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
        let call = format!("call {convention}{} {}({})", function.result, symbol(&function.name), arguments.join(", "));
        let result = if function.result == Type::Void { self.line(call) } else { self.value(call) };
        let seen = self.observe(&result)?;
        self.line(format!("call void @ldst.print(i128 {seen})"));
        self.line(system_call(self.linux, self.linux.exit, "i64 0, i64 0, i64 0"));
        Some(())
    }

    fn line(&mut self, text: String) -> String {
        self.body.push(text);
        String::new()
    }

    /// Adds an instruction, and gives its name.
    fn value(&mut self, text: String) -> String {
        let name = format!("%v{}", self.body.len());
        self.body.push(format!("{name} = {text}"));
        name
    }

    /// Declares what the input defines, and defines what it only declares. A callee does nothing.
    fn declare(&mut self) -> Option<()> {
        let module = &self.program.module;
        for (name, global) in &module.globals {
            let (size, align) = (module.layout.alloc_size(&global.ty)?, global.align.unwrap_or(16));
            self.top.push(match global.initializer {
                Some(_) => format!("{} = external global i8", symbol(name)),
                None => format!("{} = global [{size} x i8] zeroinitializer, align {align}", symbol(name)),
            });
        }
        for function in module.functions.values().filter(|function| !function.name.starts_with("llvm.")) {
            let name = symbol(&function.name);
            match function.is_definition() {
                true => self.top.push(module.display_function(&function.declaration()).to_string()),
                false if LIBRARY.contains(&format!("{name}(")) => {}
                false if function.result == Type::Void => self.top.push(format!("define void {name}() {{ ret void }}")),
                false => return None,
            }
        }
        Some(())
    }

    /// Finds a place for an object. One that the target overruns lies as close to that side's guard as it can.
    fn house(&mut self, index: usize, Object { name, address, size, .. }: &Object) -> Option<(String, i64)> {
        if let Some(global) = name.strip_prefix('@') {
            return Some((symbol(global), 0));
        }
        if !name.starts_with(char::is_alphabetic) || *size > LARGEST_OBJECT {
            return None;
        }
        let (room, step) = (size.next_multiple_of(PAGE) + PAGE, largest_alignment(self.program.function()));
        let start = match self.scene.symptom {
            Symptom::Access { at, .. } if at.object == index && at.offset < 0 => address % step,
            Symptom::Access { at, length }
                if at.object == index && (at.offset as u64).saturating_add(length) > *size =>
            {
                room - size - (room - size).wrapping_sub(*address) % step
            }
            _ => address % PAGE,
        };
        let home = format!("@ldst.{name}");
        self.top.push(format!("{home} = internal global [{} x i8] zeroinitializer, align {PAGE}", room + 2 * PAGE));
        for guard in [0, PAGE + room] {
            let arguments = format!("ptr getelementptr (i8, ptr {home}, i64 {guard}), i64 {PAGE}, i64 0");
            self.line(system_call(self.linux, self.linux.mprotect, &arguments));
        }
        let first = format!("getelementptr (i8, ptr {home}, i64 {})", PAGE + start);
        self.line(format!("call ptr @memset(ptr {first}, i32 {FILLER}, i64 {size})"));
        Some((home, (PAGE + start) as i64))
    }

    fn address(&self, Place { object, offset }: Place) -> Option<String> {
        let (home, start) = self.homes.get(object)?.as_ref()?;
        Some(format!("getelementptr (i8, ptr {home}, i64 {})", start.wrapping_add(offset)))
    }

    /// Stores the object's first contents. Eight bytes that spell an address in an object move with that.
    fn fill(&mut self, index: usize, object: &Object) {
        let global = object.name.strip_prefix('@').and_then(|name| self.program.module.globals.get(name));
        if global.is_some_and(|global| global.is_constant && global.initializer.is_some()) {
            return;
        }
        let inside = object.bytes.iter().filter(|(offset, _)| (*offset as u64) < object.size);
        let mut bytes: BTreeMap<i64, u8> = inside.filter_map(|&(offset, byte)| Some((offset, byte?))).collect();
        while let Some((&offset, &byte)) = bytes.first_key_value() {
            let pointer = self.pointer_at(&bytes, offset);
            bytes = bytes.split_off(&(offset + if pointer.is_some() { 8 } else { 1 }));
            let value = pointer.map_or(format!("i8 {}", byte as i8), |pointer| format!("ptr {pointer}"));
            let to = self.address(Place { object: index, offset });
            self.body.extend(to.map(|to| format!("store {value}, ptr {to}, align 1")));
        }
    }

    fn pointer_at(&self, bytes: &BTreeMap<i64, u8>, offset: i64) -> Option<String> {
        let word: Vec<u8> = (offset..offset + 8).map(|at| bytes.get(&at).copied()).collect::<Option<_>>()?;
        let read = if self.program.module.layout.big_endian() { u64::from_be_bytes } else { u64::from_le_bytes };
        let (address, objects) = (read(word.try_into().ok()?), &self.scene.objects);
        let object = objects.iter().position(|object| address.wrapping_sub(object.address) < object.size)?;
        self.address(Place { object, offset: (address - objects[object].address) as i64 })
    }

    /// A constant with its type.
    fn argument(&self, ty: &Type, lanes: &[Lane]) -> Option<String> {
        let constant = match (ty, lanes) {
            (Type::Vector(_, element), _) => {
                let lanes: Option<Vec<_>> = lanes.chunks(1).map(|lane| self.argument(element, lane)).collect();
                format!("<{}>", lanes?.join(", "))
            }
            (Type::Int(_) | Type::Float(_) | Type::Ptr(0), [Lane::Undefined]) => "zeroinitializer".into(),
            (Type::Int(_), [Lane::Number(number)]) => number.clone(),
            (Type::Float(kind), [Lane::Number(number)]) => format!("bitcast (i{} {number} to {ty})", kind.bits()),
            (Type::Ptr(0), [Lane::Number(number)]) => format!("inttoptr (i64 {number} to ptr)"),
            (Type::Ptr(0), [Lane::Pointer(place)]) => self.address(*place)?,
            _ => return None,
        };
        Some(format!("{ty} {constant}"))
    }

    /// The value to print, as an `i128`. After a forbidden access there is none: the run must not get here.
    fn observe(&mut self, result: &str) -> Option<String> {
        let ty = &self.program.function().result;
        let (ty, value) = match self.scene.symptom {
            Symptom::Byte { at, .. } => (&Type::Int(8), self.value(format!("load i8, ptr {}", self.address(at)?))),
            Symptom::Result { lane } if ty.is_vector() => {
                (ty.scalar(), self.value(format!("extractelement {ty} {result}, i32 {}", lane.unwrap_or(0))))
            }
            Symptom::Result { .. } => (ty, result.to_owned()),
            Symptom::Access { .. } | Symptom::Other => return Some("0".into()),
        };
        let (width, bits) = match ty {
            Type::Int(width) => (*width, value),
            Type::Float(kind) => (kind.bits(), self.value(format!("bitcast {ty} {value} to i{}", kind.bits()))),
            Type::Ptr(0) => (64, self.value(format!("ptrtoint ptr {value} to i64"))),
            _ => return None,
        };
        match width {
            ..128 => Some(self.value(format!("zext i{width} {bits} to i128"))),
            128 => Some(bits),
            _ => None,
        }
    }
}
