//! A function in a form in which an edit takes time in proportion to what it changes.
//!
//! Order is kept in linked lists, one of all instructions and one of *events*: those that may touch memory or
//! leave the block. The [`Function`]'s own block lists and debug records are brought up to date only by
//! [`Body::publish`].

mod chain;
mod debug;

use chain::Chain;
use debug::DebugUses;
use ldst_ir::{BlockId, Function, Inst, InstId, Module, Op, Value};
use smallvec::SmallVec;
use std::iter::successors;

/// The distance between the ranks of neighbours before any insertion.
const RANK_STEP: u64 = 1 << 32;

#[derive(Clone, Default)]
struct Node {
    /// `None` once removed.
    block: Option<BlockId>,
    /// Increases along the block.
    rank: u64,
    use_count: u32,
    /// One entry for each use, and some left by users that are gone.
    users: SmallVec<[InstId; 4]>,
}

#[derive(Clone, Copy)]
pub enum Position {
    Before(InstId),
    /// Of a block that has no terminator yet.
    End(BlockId),
}

pub struct Body {
    function: Function,
    nodes: Vec<Node>,
    param_users: Vec<Vec<InstId>>,
    all: Chain,
    events: Chain,
    debug: DebugUses,
    is_published: bool,
}

pub fn is_event(op: &Op) -> bool {
    match op {
        Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => true,
        Op::Call(_) => !debug::is_debug(op),
        Op::LandingPad { .. } | Op::Other(_) => true,
        _ => op.is_terminator(),
    }
}

/// Whether an instruction matters only for its result.
pub fn is_pure(op: &Op) -> bool {
    !is_event(op) && !debug::is_debug(op)
}

impl Body {
    pub fn new(module: &Module, function: Function) -> Body {
        let (instructions, blocks) = (function.insts.len(), function.blocks.len());
        let mut body = Body {
            nodes: vec![Node::default(); instructions],
            param_users: vec![Vec::new(); function.params.len()],
            all: Chain::new(instructions, blocks),
            events: Chain::new(instructions, blocks),
            debug: DebugUses::new(module, &function),
            is_published: true,
            function,
        };
        for block in body.function.block_ids() {
            for index in 0..body.function[block].insts.len() {
                let id = body.function[block].insts[index];
                body.node_mut(id).block = Some(block);
                body.node_mut(id).rank = (index as u64 + 1) * RANK_STEP;
                body.all.insert(block, id, None);
                if is_event(&body.function[id].op) {
                    body.events.insert(block, id, None);
                }
                body.register_uses(id);
            }
        }
        body
    }

    pub fn function(&self) -> &Function {
        &self.function
    }

    /// The function as it now is.
    pub fn publish(&mut self) -> &Function {
        if !std::mem::replace(&mut self.is_published, true) {
            for block in self.function.block_ids() {
                let list = &mut self.function[block].insts;
                list.clear();
                list.extend(successors(self.all.first(block), |&id| self.all.next(id)));
            }
            self.debug.repair(&mut self.function, |id| self.nodes[id.0 as usize].block.is_some());
        }
        &self.function
    }

    pub fn finish(mut self) -> Function {
        self.publish();
        self.function
    }

    fn node(&self, id: InstId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: InstId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    pub fn contains(&self, id: InstId) -> bool {
        self.node(id).block.is_some()
    }

    pub fn block_of(&self, id: InstId) -> BlockId {
        self.node(id).block.expect("the instruction is in the function")
    }

    /// A number that increases along the instruction's block.
    pub fn rank(&self, id: InstId) -> u64 {
        self.node(id).rank
    }

    pub fn instructions(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        successors(self.all.first(block), |&id| self.all.next(id))
    }

    pub fn first(&self, block: BlockId) -> InstId {
        self.all.first(block).expect("a block has a terminator")
    }

    pub fn terminator(&self, block: BlockId) -> InstId {
        self.all.last(block).expect("a block has a terminator")
    }

    pub fn next(&self, id: InstId) -> Option<InstId> {
        self.all.next(id)
    }

    pub fn first_event(&self, block: BlockId) -> InstId {
        self.events.first(block).expect("a terminator is an event")
    }

    pub fn next_event(&self, event: InstId) -> Option<InstId> {
        self.events.next(event)
    }

    pub fn previous_event(&self, event: InstId) -> Option<InstId> {
        self.events.previous(event)
    }

    /// The instruction itself if it is an event, or else the next that is.
    pub fn event_from(&self, id: InstId) -> InstId {
        let mut rest = successors(Some(id), |&id| self.all.next(id));
        rest.find(|&id| is_event(&self.function[id].op)).expect("a terminator is an event")
    }

    pub fn use_count(&self, id: InstId) -> u32 {
        self.node(id).use_count
    }

    /// One entry for each use of an instruction or a parameter.
    pub fn users(&self, value: &Value) -> impl Iterator<Item = InstId> + use<'_> {
        let users: &[InstId] = match value {
            Value::Inst(id) => &self.node(*id).users,
            Value::Param(index) => &self.param_users[*index as usize],
            _ => &[],
        };
        users.iter().copied().filter(|&user| self.contains(user))
    }

    /// Puts an instruction in the arena. Its operands may be instructions that are yet to be added.
    pub fn add(&mut self, inst: Inst) -> InstId {
        self.nodes.push(Node::default());
        self.function.add(inst)
    }

    /// Adds an empty block after all others.
    pub fn add_block(&mut self) {
        self.function.blocks.push(Default::default());
        self.all.add_block();
        self.events.add_block();
    }

    /// Places an added instruction.
    pub fn place(&mut self, id: InstId, at: Position) {
        let (block, next) = match at {
            Position::Before(next) => (self.block_of(next), Some(next)),
            Position::End(block) => (block, None),
        };
        if is_event(&self.function[id].op) {
            self.events.insert(block, id, next.map(|next| self.event_from(next)));
        }
        self.all.insert(block, id, next);
        self.node_mut(id).block = Some(block);
        self.assign_rank(id);
        self.register_uses(id);
        self.is_published = false;
    }

    /// Finds room after the previous instruction, spreading out as few of the following ones as will do.
    fn assign_rank(&mut self, id: InstId) {
        let low = self.all.previous(id).map_or(0, |previous| self.rank(previous));
        let (mut count, mut beyond) = (1, self.all.next(id));
        while let Some(next) = beyond.filter(|&next| self.rank(next) - low <= 4 * count * count) {
            (count, beyond) = (count + 1, self.all.next(next));
        }
        let step = beyond.map_or(RANK_STEP, |next| (self.rank(next) - low) / (count + 1));
        let mut current = id;
        for position in 1..=count {
            self.node_mut(current).rank = low + position * step;
            current = self.all.next(current).unwrap_or(current);
        }
    }

    fn register_uses(&mut self, user: InstId) {
        let Body { function, nodes, param_users, .. } = self;
        function[user].op.for_each_operand(|operand| note_use(nodes, param_users, operand, user));
    }

    /// For changes that leave the operands alone.
    pub fn amend(&mut self, id: InstId) -> &mut Inst {
        &mut self.function[id]
    }

    pub fn replace_uses(&mut self, old: InstId, new: &Value) {
        self.node_mut(old).use_count = 0;
        for user in std::mem::take(&mut self.node_mut(old).users) {
            if self.contains(user) {
                let Body { function, nodes, param_users, .. } = self;
                function[user].op.for_each_operand_mut(|operand| {
                    if *operand == Value::Inst(old) {
                        *operand = new.clone();
                        note_use(nodes, param_users, new, user);
                    }
                });
            }
        }
        self.debug.replace(old, new);
    }

    /// Removes an instruction, and tells `orphaned` of each operand that this leaves without a use.
    pub fn remove(&mut self, id: InstId, mut orphaned: impl FnMut(InstId)) {
        let Some(block) = self.node_mut(id).block.take() else { return };
        self.all.remove(block, id);
        if is_event(&self.function[id].op) {
            self.events.remove(block, id);
        }
        self.function[id].op.for_each_operand(|operand| {
            if let Value::Inst(used) = operand {
                let node = &mut self.nodes[used.0 as usize];
                node.use_count -= 1;
                if node.use_count == 0 {
                    orphaned(*used);
                }
            }
        });
        self.is_published = false;
    }
}

fn note_use(nodes: &mut [Node], param_users: &mut [Vec<InstId>], value: &Value, user: InstId) {
    match value {
        Value::Inst(id) => {
            nodes[id.0 as usize].use_count += 1;
            nodes[id.0 as usize].users.push(user);
        }
        Value::Param(index) => param_users[*index as usize].push(user),
        _ => {}
    }
}
