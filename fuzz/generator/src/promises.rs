//! Metadata on accesses. All of it is true in the defined run: a byte has one TBAA type, and a region one scope.

use crate::Features;
use crate::program::Program;
use crate::regions::Place;
use ldst_ir::{Attachment, Metadata, MetadataId, MetadataKind, MetadataNode, Module, Type, Value};

const SCALARS: [&str; 3] = ["int", "float", "short"];
const SCOPES: u32 = 4;
/// A region's bytes change type every so many.
const TYPED_RUN: u32 = 8;

#[derive(Default)]
pub struct Nodes {
    identities: u32,
    /// The domain, then its scopes.
    scopes: Vec<MetadataId>,
}

impl Nodes {
    pub fn new_identity(&mut self) -> u32 {
        self.identities += 1;
        self.identities - 1
    }
}

fn tuple(module: &mut Module, operands: Vec<Metadata>) -> MetadataId {
    let node = MetadataNode::tuple(operands);
    let known = module.metadata.iter().position(|other| *other == node);
    known.map_or_else(|| module.add_node(node), |index| MetadataId(index as u32))
}

fn offset(bytes: u32) -> Metadata {
    Metadata::Value(Value::int(64, bytes.into()))
}

/// A scalar type, or `char` without a name.
fn scalar_type(module: &mut Module, name: Option<&str>) -> Metadata {
    let parent = match name {
        Some(_) => scalar_type(module, None),
        None => Metadata::Node(tuple(module, vec![Metadata::String("types".into())])),
    };
    Metadata::Node(tuple(module, vec![Metadata::String(name.unwrap_or("char").into()), parent, offset(0)]))
}

/// A distinct node that starts with itself.
fn self_named(module: &mut Module, rest: Option<MetadataId>) -> MetadataId {
    let own = MetadataId(module.metadata.len() as u32);
    let operands = [own].into_iter().chain(rest).map(Metadata::Node).collect();
    module.add_node(MetadataNode { distinct: true, ..MetadataNode::tuple(operands) })
}

impl Program<'_, '_> {
    fn attach(&mut self, kind: MetadataKind, operands: Vec<Metadata>) {
        let node = tuple(&mut self.emit.module, operands);
        self.emit.last().metadata.push(Attachment { kind, node });
    }

    /// Says what the access just made cannot overlap.
    pub fn promise_apartness(&mut self, place: &Place, size: u32) {
        let Some(identity) = place.region.identity else { return };
        if self.has(Features::TBAA) && !self.dice.one_in(8) {
            let tag = self.type_tag(identity, place.offset, size);
            self.attach(MetadataKind::Tbaa, tag);
        }
        if self.has(Features::SCOPES) && identity < SCOPES && !self.dice.one_in(8) {
            let own = self.scope_node(identity);
            self.attach(MetadataKind::AliasScope, vec![own]);
            let others: Vec<_> = (0..SCOPES).filter(|&other| other != identity && !self.dice.one_in(3)).collect();
            let excluded: Vec<_> = others.into_iter().map(|other| self.scope_node(other)).collect();
            if !excluded.is_empty() {
                self.attach(MetadataKind::Noalias, excluded);
            }
        }
    }

    fn type_tag(&mut self, identity: u32, start: u32, size: u32) -> Vec<Metadata> {
        let (run, module) = (start / TYPED_RUN, &mut self.emit.module);
        let name = |run: u32| Some(SCALARS[(identity + run) as usize % SCALARS.len()]);
        if run != (start + size - 1) / TYPED_RUN || self.dice.one_in(5) {
            let any = scalar_type(module, None);
            return vec![any.clone(), any, offset(0)];
        }
        let scalar = scalar_type(module, name(run));
        if run > 1 || !self.dice.one_in(4) {
            return vec![scalar.clone(), scalar, offset(0)];
        }
        let mut fields = vec![Metadata::String(format!("pair{}", identity % 2).into())];
        fields.extend((0..2).flat_map(|run| [scalar_type(module, name(run)), offset(run * TYPED_RUN)]));
        vec![Metadata::Node(tuple(module, fields)), scalar, offset(run * TYPED_RUN)]
    }

    fn scope_node(&mut self, identity: u32) -> Metadata {
        while self.nodes.scopes.len() < identity as usize + 2 {
            self.nodes.scopes.push(self_named(&mut self.emit.module, self.nodes.scopes.first().copied()));
        }
        Metadata::Node(self.nodes.scopes[identity as usize + 1])
    }

    /// Says what the load just made reads.
    pub fn promise_value(&mut self, place: &Place, ty: &Type) {
        if place.region.is_invariant && !self.dice.one_in(4) {
            self.attach(MetadataKind::InvariantLoad, Vec::new());
        }
        if !self.maybe(Features::LOAD_PROMISES, 3) {
            return;
        }
        match ty {
            // Only a statement can gain this feature, so no load has been made without it.
            _ if !self.has(Features::UNDEF) => self.attach(MetadataKind::Noundef, Vec::new()),
            Type::Ptr(_) => self.attach(MetadataKind::Nonnull, Vec::new()),
            Type::Int(width) => {
                let bounds = [0, self.dice.pick(&[2, 16, 100])].map(|bound| Metadata::Value(Value::int(*width, bound)));
                self.attach(MetadataKind::Range, bounds.into());
            }
            _ => {}
        }
    }
}
