//! Checks the shape of blocks, the edges of phis, and that definitions dominate their uses.

use super::{Check, each_operand, require};
use crate::{BlockId, Cfg, Function, InstId, Op, Value};
use smallvec::SmallVec;

/// The block of each instruction that is in one, and its position there.
pub(super) struct Places(Vec<Option<(BlockId, usize)>>);

impl Places {
    /// Fails unless the blocks are fit for building a [`Cfg`].
    pub fn new(function: &Function) -> Result<Places, String> {
        let mut places = vec![None; function.insts.len()];
        for block in function.block_ids() {
            for (position, id) in function[block].insts.iter().enumerate() {
                let place = places.get_mut(id.0 as usize).ok_or("a block lists an instruction that does not exist")?;
                require(place.replace((block, position)).is_none(), "an instruction is in two places")?;
            }
            let terminator = function.terminator(block).filter(|op| op.is_terminator());
            let successors = terminator.ok_or("a block does not end in a terminator")?.successors();
            let exists = |target: &BlockId| (target.0 as usize) < function.blocks.len();
            require(successors.iter().all(exists), "a branch names a block that does not exist")?;
        }
        Ok(Places(places))
    }
}

struct Flow<'a> {
    function: &'a Function,
    places: &'a Places,
    cfg: Cfg,
}

/// Assumes that every operand is in range.
pub(super) fn check(function: &Function, places: &Places) -> Result<(), (InstId, String)> {
    let flow = Flow { function, places, cfg: Cfg::new(function) };
    for block in function.block_ids() {
        for (position, &id) in function[block].insts.iter().enumerate() {
            flow.check_inst(block, position).map_err(|cause| (id, cause))?;
        }
    }
    Ok(())
}

impl Flow<'_> {
    fn check_inst(&self, block: BlockId, position: usize) -> Check {
        let insts = &self.function[block].insts;
        let op = &self.function[insts[position]].op;
        if let Op::Phi { incoming, .. } = op {
            let follows_phis = position == 0 || matches!(self.function[insts[position - 1]].op, Op::Phi { .. });
            require(follows_phis, "a phi must come before the other instructions of its block")?;
            return self.check_phi(block, incoming);
        }
        if op.is_terminator() {
            require(position + 1 == insts.len(), "a terminator must be the last instruction of its block")?;
            require(!op.successors().contains(&BlockId::ENTRY), "the entry block cannot be branched to")?;
        }
        if matches!(op, Op::LandingPad { .. }) {
            self.check_landing_pad(block)?;
        }
        each_operand(op, |value| self.check_use(value, block, position))
    }

    fn check_landing_pad(&self, block: BlockId) -> Check {
        let unwinds_here = |from: &BlockId| match self.function.terminator(*from) {
            Some(Op::Invoke { normal, .. }) => *normal != block,
            _ => false,
        };
        let only_unwinding = block != BlockId::ENTRY && self.cfg.predecessors(block).iter().all(unwinds_here);
        require(only_unwinding, "a landing pad can be reached only by unwinding")?;
        let has_personality = self.function.header.constants.iter().any(|(keyword, _)| keyword == "personality");
        require(has_personality, "a function with a landing pad needs a personality")
    }

    fn check_phi(&self, block: BlockId, incoming: &[(Value, BlockId)]) -> Check {
        let mut edges: SmallVec<[_; 8]> = incoming.iter().collect();
        edges.sort_unstable_by_key(|edge| edge.1);
        let one_each = edges.iter().map(|edge| &edge.1).eq(self.cfg.predecessors(block));
        require(one_each, "a phi must have one value for each edge into its block")?;
        let agree = edges.windows(2).all(|pair| pair[0].1 != pair[1].1 || pair[0].0 == pair[1].0);
        require(agree, "a phi has two values for one predecessor")?;
        incoming.iter().try_for_each(|(value, from)| match value {
            // The result of a terminator exists on the edge that leaves it normally.
            Value::Inst(id) if self.function[*from].insts.last() == Some(id) => {
                let unwinds_here = matches!(self.function[*id].op, Op::Invoke { unwind, .. } if unwind == block);
                require(!unwinds_here || !self.cfg.is_reachable(*from), "an invoke has no result when it unwinds")
            }
            _ => self.check_use(value, *from, usize::MAX),
        })
    }

    fn check_use(&self, value: &Value, block: BlockId, position: usize) -> Check {
        let Value::Inst(id) = value else { return Ok(()) };
        let (home, defined_at) = self.places.0[id.0 as usize].ok_or("an operand was removed from the function")?;
        let dominates = match self.function[*id].op {
            _ if !self.cfg.is_reachable(block) => true,
            Op::Invoke { normal, .. } => self.edge_dominates(home, normal, block),
            _ if home == block => defined_at < position,
            _ => self.cfg.dominates(home, block),
        };
        match dominates {
            true => Ok(()),
            false => Err(format!("`{}` is not defined on every path to this use", self.function.value_name(value))),
        }
    }

    fn edge_dominates(&self, from: BlockId, to: BlockId, block: BlockId) -> bool {
        let is_only_entry = |&other: &BlockId| other == from || self.cfg.dominates(to, other);
        self.cfg.dominates(to, block) && self.cfg.predecessors(to).iter().all(is_only_entry)
    }
}
