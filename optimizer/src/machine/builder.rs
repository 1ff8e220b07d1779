//! Makes instructions for a [`Code`], folding constants and reusing what it has already made.
//!
//! What it emits must run in the order of emission, until [`Builder::take`] ends the sequence.

use super::{Bank, Code, Fill, Id, Inst, Machine, Op, Operand, Reg, Run, Source, Value, Width, Words};
use super::{commutes, mask, shifts};
use ldst_ir::{BinaryOp, InstId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub struct Builder<'a> {
    pub code: &'a mut Code,
    pub machine: &'a dyn Machine,
    pub origin: InstId,
    emitted: Vec<Id>,
    known: FxHashMap<(Op, u8, SmallVec<[Operand; 2]>), Reg>,
}

fn evaluate(op: BinaryOp, width: Width, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Shl => a.wrapping_shl(b as u32),
        BinaryOp::LShr => (a as u64 & mask(width.bits())).wrapping_shr(b as u32) as i64,
        BinaryOp::AShr => a.wrapping_shr(b as u32),
        _ => return None,
    })
}

impl<'a> Builder<'a> {
    pub fn new(code: &'a mut Code, machine: &'a dyn Machine, origin: InstId) -> Builder<'a> {
        Builder { code, machine, origin, emitted: Vec::new(), known: FxHashMap::default() }
    }

    /// The instructions so far. Later ones do not rely on them.
    pub fn take(&mut self) -> Vec<Id> {
        self.known.clear();
        std::mem::take(&mut self.emitted)
    }

    pub fn fresh(&mut self, width: Width) -> Reg {
        self.code.fresh(Bank::General, width.bytes())
    }

    pub fn push(&mut self, inst: Inst) {
        let is_uniform = inst.access().is_none_or(|mem| mem.is_invariant && mem.is_uniform)
            && inst.inputs().all(|reg| reg.bank == Bank::Uniform || self.code.is_uniform(reg.into()));
        for def in inst.defs.iter().filter(|def| def.is_virtual()) {
            self.code.registers[def.index()].is_uniform = is_uniform;
        }
        let id = self.code.add(Inst { origin: self.origin, ..inst });
        self.emitted.push(id);
    }

    /// An operation that only gives a result.
    pub fn compute(&mut self, op: Op, width: Width, uses: &[Operand]) -> Reg {
        let key = (op, width.bytes(), SmallVec::from(uses));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let def = self.fresh(width);
        self.push(Inst::new(op, &[def], uses));
        self.known.insert(key, def);
        def
    }

    pub fn register(&mut self, operand: Operand, width: Width) -> Reg {
        operand.reg().unwrap_or_else(|| self.compute(Op::Copy, width, &[operand]))
    }

    /// The operands of the instruction that computes an operand, if it is this operation.
    fn operands_of(&self, operand: Operand, op: Op) -> Option<&[Operand]> {
        self.code.definition(operand.reg()?).filter(|inst| inst.op == op).map(|inst| &inst.uses[..])
    }

    pub fn binary(&mut self, op: BinaryOp, width: Width, a: Operand, b: Operand) -> Operand {
        use BinaryOp::*;
        let Operand::Imm(constant) = b else {
            let swaps = commutes(op) && a.reg().is_none();
            return if swaps {
                self.binary(op, width, b, a)
            } else {
                self.compute(Op::Binary(op, width), width, &[a, b]).into()
            };
        };
        let constant = if shifts(op) { constant & i64::from(width.bits() - 1) } else { width.wrap(constant) };
        let inner = self.operands_of(a, Op::Binary(Add, width)).map(|uses| (uses[0], uses[1]));
        match (op, a, constant, inner) {
            (_, Operand::Imm(a), b, _) if let Some(result) = evaluate(op, width, a, b) => {
                Operand::Imm(width.wrap(result))
            }
            (Add | Or | Xor | Shl | LShr | AShr, _, 0, _) | (And, _, -1, _) => a,
            (And | Mul, _, 0, _) => Operand::Imm(0),
            (Sub, ..) => self.binary(Add, width, a, Operand::Imm(constant.wrapping_neg())),
            (Mul, ..) if constant.count_ones() == 1 => {
                self.binary(Shl, width, a, Operand::Imm(constant.trailing_zeros().into()))
            }
            (Add, _, _, Some((a, Operand::Imm(first)))) => {
                self.binary(Add, width, a, Operand::Imm(first.wrapping_add(constant)))
            }
            _ => self.compute(Op::Binary(op, width), width, &[a, Operand::Imm(constant)]).into(),
        }
    }

    /// A vector register of one or two 64-bit halves.
    pub fn pack(&mut self, halves: &[Operand]) -> Reg {
        let source = |lane: usize| self.operands_of(halves[lane], Op::Lane(lane as u8))?[0].reg();
        if let Some(vector) = source(0).filter(|&vector| halves.len() == 1 || source(1) == Some(vector)) {
            return vector;
        }
        let vector = self.code.fresh(Bank::Vector, 16);
        self.push(Inst::new(Op::Pack, &[vector], halves));
        vector
    }

    /// The value in the narrowest register that holds it, with anything above.
    pub fn operand(&mut self, value: &Value) -> Operand {
        self.word(value, Width::of(value.bits()), Fill::Any)
    }

    /// A value of at most `width` bits, as an operand of that width.
    pub fn word(&mut self, value: &Value, width: Width, fill: Fill) -> Operand {
        if let Some(constant) = value.resized(width.bits(), fill).as_constant() {
            return Operand::Imm(width.wrap(constant as i64));
        }
        let value = if fill == Fill::Any { value.clone() } else { value.resized(width.bits(), fill) };
        match value.runs() {
            &[Run { source: Source::Field(reg, 0), .. }] if reg.width() == width => reg.into(),
            _ if width == Width::W64 && self.words() == Words::Paired => {
                let halves = [value.slice(0, 32), value.above(32)].map(|half| self.word(&half, Width::W32, Fill::Any));
                self.compute(Op::Join, width, &halves).into()
            }
            runs => self.compose(runs, width),
        }
    }

    fn words(&self) -> Words {
        self.machine.traits().words
    }

    /// Shifts each run into its place, and ors them.
    fn compose(&mut self, runs: &[Run], width: Width) -> Operand {
        if let Some(inserted) = self.insertion(runs, width) {
            return inserted;
        }
        let (mut whole, mut constant, mut position, mut rest) = (Operand::Imm(0), 0, 0, runs);
        while let Some(&Run { source, bits }) = rest.split_off_first() {
            let placed = match source {
                Source::Constant(value) => {
                    constant |= value << position;
                    Operand::Imm(0)
                }
                Source::Field(reg, low) if low == position && low > 0 && reg.width() == width => {
                    self.binary(BinaryOp::And, width, reg.into(), Operand::Imm((mask(bits) << low) as i64))
                }
                Source::Field(reg, low) => {
                    let fill = match rest {
                        [] => Fill::Any,
                        [above] if above.source == Source::Sign(reg, low + bits - 1) => Fill::Sign,
                        _ => Fill::Zero,
                    };
                    rest = if fill == Fill::Sign { &[] } else { rest };
                    let field = self.field(reg, low, bits, fill, width);
                    self.binary(BinaryOp::Shl, width, field.into(), Operand::Imm(position.into()))
                }
                Source::Sign(reg, bit) => {
                    let copies = self.field(reg, bit, 1, Fill::Sign, width);
                    let kept = if rest.is_empty() { u64::MAX } else { mask(bits) };
                    self.binary(BinaryOp::And, width, copies.into(), Operand::Imm((kept << position) as i64))
                }
            };
            whole = self.binary(BinaryOp::Or, width, whole, placed);
            position += bits;
        }
        self.binary(BinaryOp::Or, width, whole, Operand::Imm(constant as i64))
    }

    /// A register with another low byte or two.
    fn insertion(&mut self, runs: &[Run], width: Width) -> Option<Operand> {
        let &[low @ Run { source: Source::Field(..), bits: 8 | 16 }, Run { source: Source::Field(reg, start), .. }] =
            runs
        else {
            return None;
        };
        if !self.machine.traits().writes_partially || start != low.bits || reg.width() != width {
            return None;
        }
        let part = self.operand(&Value::run(low.source, low.bits));
        Some(self.compute(Op::Insert(low.bits as u8), width, &[reg.into(), part]).into())
    }

    /// Bits of a register, at the bottom of one of this width.
    fn field(&mut self, reg: Reg, low: u32, bits: u32, fill: Fill, width: Width) -> Reg {
        let view = |b: &mut Self, reg: Reg, offset| b.compute(Op::View(offset), width, &[reg.into()]);
        match (reg.width(), width) {
            (Width::W64, Width::W32) if low >= 32 && self.words() == Words::Paired => {
                let high = view(self, reg, 4);
                self.extract(high, low - 32, bits, fill)
            }
            (Width::W64, Width::W32) => {
                let shift = if low + bits > 32 { low } else { 0 };
                let shifted = self.extract(reg, shift, bits, Fill::Any);
                let narrow = view(self, shifted, 0);
                self.extract(narrow, low - shift, bits, fill)
            }
            (Width::W32, Width::W64) => {
                let is_filled = low == 0 && self.is_filled(reg, bits, fill);
                if self.words() == Words::Nested && (fill == Fill::Any || (bits < 32 && !is_filled)) {
                    let wide = view(self, reg, 0);
                    return self.extract(wide, low, bits, fill);
                }
                let narrow = self.extract(reg, low, bits, fill);
                self.compute(Op::Extend(if fill == Fill::Sign { fill } else { Fill::Zero }), width, &[narrow.into()])
            }
            _ => self.extract(reg, low, bits, fill),
        }
    }

    fn extract(&mut self, reg: Reg, low: u32, bits: u32, fill: Fill) -> Reg {
        let (width, reaches_top) = (reg.width(), fill == Fill::Any || low + bits == reg.bits());
        if low == 0 && (reaches_top || self.is_filled(reg, bits, fill)) {
            reg
        } else if reaches_top {
            let shift = if fill == Fill::Sign { BinaryOp::AShr } else { BinaryOp::LShr };
            self.compute(Op::Binary(shift, width), width, &[reg.into(), Operand::Imm(low.into())])
        } else {
            self.compute(Op::Extract { low: low as u8, bits: bits as u8, fill }, width, &[reg.into()])
        }
    }

    /// Whether the bits above the low ones are filled so. A load that may still fill them either way is told to.
    fn is_filled(&mut self, reg: Reg, bits: u32, fill: Fill) -> bool {
        let Some(id) = self.code.definition_id(reg) else { return false };
        match &mut self.code.insts[id] {
            Inst { op: Op::Load, mem: Some(mem), .. } if 8 * mem.data_bytes() == bits => {
                mem.fill = if mem.fill == Fill::Any { fill } else { mem.fill };
                mem.fill == fill
            }
            inst => matches!(inst.op, Op::Compare(_)) && fill == Fill::Zero,
        }
    }
}
