//! A doubly linked list of instructions for each block.

use ldst_ir::{BlockId, InstId};

#[derive(Clone, Copy, Default)]
struct Link {
    previous: Option<InstId>,
    next: Option<InstId>,
}

pub struct Chain {
    links: Vec<Link>,
    /// For each block, `next` is its first instruction and `previous` its last.
    ends: Vec<Link>,
}

impl Chain {
    pub fn new(instructions: usize, blocks: usize) -> Chain {
        Chain { links: vec![Link::default(); instructions], ends: vec![Link::default(); blocks] }
    }

    pub fn add_block(&mut self) {
        self.ends.push(Link::default());
    }

    pub fn first(&self, block: BlockId) -> Option<InstId> {
        self.ends[block.0 as usize].next
    }

    pub fn last(&self, block: BlockId) -> Option<InstId> {
        self.ends[block.0 as usize].previous
    }

    pub fn next(&self, id: InstId) -> Option<InstId> {
        self.links[id.0 as usize].next
    }

    pub fn previous(&self, id: InstId) -> Option<InstId> {
        self.links[id.0 as usize].previous
    }

    fn link(&mut self, block: BlockId, id: Option<InstId>) -> &mut Link {
        match id {
            Some(id) => &mut self.links[id.0 as usize],
            None => &mut self.ends[block.0 as usize],
        }
    }

    /// Inserts before `next`, or at the end.
    pub fn insert(&mut self, block: BlockId, id: InstId, next: Option<InstId>) {
        if self.links.len() <= id.0 as usize {
            self.links.resize(id.0 as usize + 1, Link::default());
        }
        let previous = self.link(block, next).previous.replace(id);
        self.link(block, previous).next = Some(id);
        self.links[id.0 as usize] = Link { previous, next };
    }

    pub fn remove(&mut self, block: BlockId, id: InstId) {
        let Link { previous, next } = self.links[id.0 as usize];
        self.link(block, previous).next = next;
        self.link(block, next).previous = previous;
    }
}
