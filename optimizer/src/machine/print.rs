//! What the targets' printers share: the text, labels, and the walk over a function.

use super::{Area, Base, Frame, Inst, Label, Layout, Linear, Mem, Op, Operand, Reg, Test, elf};
use ldst_ir::{Function, Module};
use rustc_hash::FxHashSet;
use std::fmt::{self, Write};

pub struct Writer {
    pub text: String,
    /// What the function adds to a table of the whole file.
    pub entry: String,
    /// The function's number in its module, which keeps its labels apart from those of others.
    pub function: usize,
    next_label: Label,
}

/// Writes one indented line. The first argument is a [`Writer`].
macro_rules! emit {
    ($out:expr, $($text:tt)+) => {
        $out.line(format_args!($($text)+))
    };
}
pub(crate) use emit;

impl Writer {
    pub fn new(function: usize, code: &Linear) -> Writer {
        let labels =
            code.insts.iter().filter_map(|inst| if let Op::Label(label) = inst.op { Some(label) } else { None });
        Writer { text: String::new(), entry: String::new(), function, next_label: labels.max().unwrap_or(0) + 1 }
    }

    pub fn line(&mut self, text: fmt::Arguments) {
        writeln!(self.text, "\t{text}").expect("a string can be written to");
    }

    /// For a jump within the text of one instruction.
    pub fn new_label(&mut self) -> Label {
        self.next_label += 1;
        self.next_label - 1
    }

    pub fn label(&self, label: Label) -> String {
        format!(".LBB{}_{label}", self.function)
    }

    pub fn place(&mut self, label: Label) {
        self.text += &format!("{}:\n", self.label(label));
    }
}

/// The instructions that print as something: no copy of a register to itself, and no label that nothing jumps to.
pub fn printed(code: &Linear) -> impl Iterator<Item = &Inst> {
    let targets: FxHashSet<Label> = code.insts.iter().filter_map(|inst| inst.op.target()).collect();
    code.insts.iter().filter(move |inst| match inst.op {
        Op::Label(label) => targets.contains(&label),
        Op::Copy => inst.uses[0].reg().is_none_or(|from| !from.starts_like(inst.defs[0])),
        _ => true,
    })
}

/// The text of an [`Op::Native`].
pub fn filled(template: &str, operands: impl IntoIterator<Item = String>) -> String {
    let mut operands = operands.into_iter();
    template.split("{}").flat_map(|text| [text.to_owned(), operands.next().unwrap_or_default()]).collect()
}

/// From a table of operations and their mnemonics.
pub fn lookup<K: PartialEq, V: Copy>(table: &[(K, V)], key: K) -> Option<V> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}

/// A target whose functions are in ELF and whose stack grows downward. The text between instructions is shared.
pub trait CpuPrinter {
    fn out(&mut self) -> &mut Writer;

    fn jump_if(&mut self, test: Test, a: Operand, b: Operand, to: Label);

    /// Any but a label, a conditional jump and the markers around calls and masked accesses.
    fn instruction(&mut self, inst: &Inst);

    fn function(&mut self, module: &Module, function: &Function, align: u64, code: &Linear) {
        self.out().text += &(elf::function_start(module, function, align) + "\t.cfi_startproc\n");
        let mut skipped_to = 0;
        for inst in printed(code) {
            match inst.op {
                Op::Label(label) => self.out().place(label),
                Op::JumpIf(test, to) => self.jump_if(test, inst.uses[0], inst.uses[1], to),
                Op::Skip => {
                    skipped_to = self.out().new_label();
                    self.jump_if(Test::NOT_ZERO.inverted(), inst.uses[0], Operand::Imm(0), skipped_to);
                }
                Op::Resume => self.out().place(skipped_to),
                Op::BeginCall(_) | Op::EndCall => {}
                _ => self.instruction(inst),
            }
        }
        let out = self.out();
        out.text += &(elf::function_end(module, function, out.function) + "\t.cfi_endproc\n");
    }
}

/// A stack that grows downward. From the stack pointer up: arguments, slots, saved registers and parameters.
pub struct DownwardStack {
    pub layout: Layout,
    /// From the end of the slots to the parameters.
    pub saved_bytes: i64,
}

impl DownwardStack {
    pub fn new(frame: &Frame, saved_bytes: u64) -> DownwardStack {
        DownwardStack { layout: frame.lay_out(frame.outgoing), saved_bytes: saved_bytes as i64 }
    }

    pub fn size(&self) -> i64 {
        self.layout.end + self.saved_bytes
    }

    /// Tells unwinders of the frame. The saved registers are named from the lowest address up.
    pub fn describe(&self, out: &mut Writer, saved: impl Iterator<Item = String>) {
        if self.size() > 0 {
            emit!(out, ".cfi_def_cfa_offset {}", self.size());
        }
        saved
            .zip((-self.saved_bytes..).step_by(8))
            .for_each(|(name, offset)| emit!(out, ".cfi_offset {name}, {offset}"));
    }

    /// The base register, unless that is the stack pointer, and the offset from it.
    pub fn place(&self, mem: &Mem) -> (Option<Reg>, i64) {
        let start = match mem.base {
            Base::Slot(slot) => self.layout.offsets[slot as usize],
            Base::Area(Area::Parameters, _) => self.size(),
            _ => 0,
        };
        (mem.base_register(), start + mem.offset)
    }
}
