//! What the circuit is asked about machine code, and the steps that bring two terms closer first.

use super::gates::{Gate, Wire};
use super::sums::MOST_BITS;
use super::{Circuit, Undef, WIDEST, as_constant};
use crate::path::Path;
use crate::term::{Binary, Compare, Field, Node, Op, Term, Terms, deeper};
use itertools::Itertools;
use ldst_ir::Bits;
use rustc_hash::FxHashMap;

impl Path<'_, '_> {
    /// Whether the source can have the bits of machine code wherever it is not `poison`.
    pub fn same_circuit(&mut self, source: Term, poison: Term, target: Term) -> bool {
        if !self.pair.is_machine() || !self.uses_rules() || self.terms.width(source) > WIDEST {
            return false;
        }
        let [source, target] = [source, target].map(|term| self.with_bytes_replaced(term, &[], Self::resolved_byte));
        let (target, defined) = (self.with_reads_of(source, target), self.terms.not(poison));
        // One read of the target may stand for several of the source's.
        let ours = self.reads_in(target);
        let source = self.with_bytes_replaced(source, &ours, |path, byte| {
            path.twins_of(byte, &ours).into_iter().find(|&twin| path.bits_refine(byte, twin))
        });
        self.with_circuit(|path, circuit| {
            let outer = (defined != Term::TRUE).then(|| circuit.settled.clone());
            path.assume_all(circuit, &[defined][..usize::from(outer.is_some())]);
            let ours = path.number(circuit, target, Undef::Unknown);
            let same = path.number(circuit, source, Undef::Unknown) == ours
                || (path.terms.holds_undef(source)
                    && (path.number(circuit, source, Undef::Zero) == ours
                        || path.can_choose_bits(circuit, source, &ours)));
            if let Some(outer) = outer {
                circuit.settled = outer;
                circuit.numbers.clear();
            }
            same
        })
    }

    /// Looks for values of the source's undef that give these wires, from the lowest bit up.
    fn can_choose_bits(&mut self, circuit: &mut Circuit, source: Term, ours: &[Wire]) -> bool {
        circuit.chosen.clear();
        loop {
            circuit.numbers.retain(|(_, undef), _| *undef != Undef::Chosen);
            let theirs = self.number(circuit, source, Undef::Chosen);
            let Some((&a, &b)) = theirs.iter().zip(ours).find(|(a, b)| a != b) else { return true };
            let difference = circuit.gates.xor([a, b]);
            let inputs = match circuit.gates.gate(difference) {
                Some(Gate::Xor(inputs)) => inputs.to_vec(),
                _ => vec![difference.plain()],
            };
            let is_open = |wire: &Wire| {
                matches!(circuit.gates.gate(*wire), Some(&Gate::Leaf(term, _)) if self.terms.is_undef(term))
                    && !circuit.chosen.contains_key(wire)
            };
            let (open, mut others): (Vec<Wire>, Vec<Wire>) = inputs.into_iter().partition(is_open);
            let Some((&first, rest)) = open.split_first() else { return false };
            circuit.chosen.extend(rest.iter().rev().map(|&wire| (wire, others.pop().unwrap_or(Wire::FALSE))));
            circuit.chosen.insert(first, circuit.gates.xor(others).negated_if(difference.is_negated()));
        }
    }

    fn reads_in(&self, term: Term) -> Vec<Term> {
        let is_inner = |term| !matches!(self.terms.op(term), Op::Read(..) | Op::Apply(_));
        let found = self.terms.reachable(&[term], is_inner).into_iter();
        found.filter(|&term| matches!(self.terms.op(term), Op::Read(Field::Bits, _))).sorted().collect()
    }

    /// The term, with what `other` gives for the bytes of its reads, but for those to `keep`.
    fn with_bytes_replaced(
        &mut self,
        term: Term,
        keep: &[Term],
        other: impl Fn(&mut Self, Term) -> Option<Term>,
    ) -> Term {
        let mut moved = FxHashMap::default();
        for read in self.reads_in(term).into_iter().filter(|read| !keep.contains(read)) {
            let bytes = (0..self.terms.width(read) / 8).map(|index| {
                let byte = self.terms.extract(read, 8 * index, 8);
                other(self, byte).unwrap_or(byte)
            });
            let bytes = bytes.collect_vec();
            moved.extend(Some((read, self.terms.join(bytes))).filter(|(old, new)| old != new));
        }
        if moved.is_empty() {
            return term;
        }
        let is_leaf = |op| matches!(op, Op::Read(..) | Op::Apply(_) | Op::Freeze(_));
        self.terms.substitute(term, &mut moved, &mut |terms, term| is_leaf(terms.op(term)).then_some(term))
    }

    /// One byte can be followed back past writes that stop a wider read.
    fn resolved_byte(&mut self, byte: Term) -> Option<Term> {
        let (_, state, at, _) = self.as_read(byte)?;
        let segments = self.segments(state, at, 1);
        Some(self.assemble(&segments, false).bits).filter(|&bits| !self.terms.holds_undef(bits))
    }

    /// The target, reading at the source's time each byte that it reads at another and that is as good.
    pub fn with_reads_of(&mut self, source: Term, target: Term) -> Term {
        let theirs = self.reads_in(source);
        if theirs == [source] && self.terms.width(source) == 8 && matches!(self.terms.op(target), Op::Read(..)) {
            return target;
        }
        self.with_bytes_replaced(target, &theirs, |path, byte| {
            path.twins_of(byte, &theirs).into_iter().find(|&twin| path.bits_refine(twin, byte))
        })
    }

    /// The same byte at the times of some other reads, unless one of those is at its own time.
    fn twins_of(&mut self, byte: Term, theirs: &[Term]) -> Vec<Term> {
        let own = self.terms.node(byte);
        let Op::Read(_, offset) = own.op else { return Vec::new() };
        let has_it = |other: &Node| {
            other.args[1..] == own.args[1..]
                && matches!(other.op, Op::Read(_, first) if (first..first + other.width as i32 / 8).contains(&offset))
        };
        let others = theirs.iter().map(|&read| self.terms.node(read)).filter(has_it).collect_vec();
        let twins = others.iter().map(|other| self.terms.make(own.op, 8, &other.args)).collect_vec();
        if twins.contains(&byte) { Vec::new() } else { twins }
    }

    /// The term with each extended sum that is known not to wrap as a sum of extensions.
    fn with_sums_widened(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Term {
        let node = self.terms.node(term);
        let is_inner = matches!(node.op, Op::Sext | Op::Concat | Op::Extract(_) | Op::Neg | Op::Binary(_));
        if let Some(&known) = done.get(&term).or((!is_inner).then_some(&term)) {
            return known;
        }
        let widened = self.widened_sum(term).unwrap_or(term);
        let node = self.terms.node(widened);
        let operands =
            node.operands().iter().map(|&operand| deeper(|| self.with_sums_widened(operand, done))).collect_vec();
        *done.entry(term).or_insert(self.terms.rebuild(widened, &operands))
    }

    fn widened_sum(&mut self, term: Term) -> Option<Term> {
        let (node, pieces) = (self.terms.node(term), self.terms.pieces(term));
        let (sum, shift, is_signed) = match pieces[..] {
            [_] if node.op == Op::Sext => (node.args[0], 0, true),
            [sum, high] if self.terms.is_zero(high) => (sum, 0, false),
            [low, sum, high] if self.terms.is_zero(high) && self.terms.is_zero(low) => {
                (sum, self.terms.width(low), false)
            }
            _ => return None,
        };
        let [a, b, _] = Some(self.terms.node(sum)).filter(|sum| sum.op == Op::Binary(Binary::Add))?.args;
        let wraps =
            self.terms.compare(if is_signed { Compare::AddWrapsSigned } else { Compare::AddWrapsUnsigned }, a, b);
        (self.truth(wraps) == Some(false)).then(|| {
            let extend = if is_signed { Terms::sext } else { Terms::resize };
            let [a, b] = [a, b].map(|operand| extend(self.terms, operand, node.width));
            let (sum, shift) = (self.terms.add(a, b), self.terms.int(node.width, shift.into()));
            self.terms.binary(Binary::Shl, sum, shift)
        })
    }

    /// The small constant by which one address exceeds another, if their bits show one.
    pub fn distance_by_bits(&mut self, from: Term, to: Term) -> Option<i64> {
        if !self.have_common_unknown(from, to) {
            return None;
        }
        let distance = self.terms.sub(to, from);
        let spread = self.with_sums_widened(distance, &mut FxHashMap::default());
        let distance = [distance, spread].into_iter().dedup().find_map(|distance| self.constant_by_bits(distance))?;
        self.terms.as_bits(distance)?.to_i64().filter(|distance| distance.unsigned_abs() < 1 << 28)
    }

    /// The value that a term without undef has on this path, if its bits show one.
    pub fn constant_by_bits(&mut self, term: Term) -> Option<Term> {
        let width = Some(self.terms.width(term)).filter(|&width| width as usize <= MOST_BITS && self.uses_rules())?;
        let value = self.with_circuit(|path, circuit| as_constant(&path.number(circuit, term, Undef::Unknown)))?;
        Some(self.terms.constant(&Bits::new(width, value)))
    }
}
