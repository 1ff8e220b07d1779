//! A counterexample about order, as two threads side by side: what this one does, and what another does in between.

use super::story::section;
use crate::Kind;
use crate::claim::{Claim, Fault, Observed};
use crate::ordering::{Action, Breach, Defect, Event, Role};
use crate::pair::Side;
use crate::path::Path;
use crate::scene::Turn;
use crate::term::{Field, Input};
use itertools::Itertools;
use ldst_ir::InstId;

fn noun(action: &Action) -> &'static str {
    match action {
        Action::Call(call) if call.is_transfer() => "volatile transfer",
        Action::Call(_) => "call",
        Action::Fence(_) => "fence",
        Action::Access(access) => {
            let names = [
                ["atomic load", "volatile load"],
                ["atomic store", "volatile store"],
                ["atomic update", "volatile update"],
            ];
            names[access.kind as usize][usize::from(access.volatile)]
        }
    }
}

impl Path<'_, '_> {
    pub(super) fn breach_reason(&mut self, breach: &Breach) -> String {
        let old = breach.source.map(|index| self.source.events[index].action.clone());
        let new = breach.target.map(|index| self.run.events[index].action.clone());
        let ordering = |action: &Option<Action>| {
            action.as_ref().and_then(Action::atomic).map_or("not atomic".into(), |a| a.ordering.to_string())
        };
        let scope = |action: &Option<Action>| {
            action.as_ref().and_then(|a| a.atomic()?.scope.clone()).unwrap_or_else(|| "system".into())
        };
        let overtaken = breach.overtaken.map(|index| self.source.events[index].action.clone());
        let [before, after, first] = [&old, &new, &overtaken]
            .map(|action| action.as_ref().map_or(String::new(), |action| self.name_event(action)));
        match breach.defect {
            Defect::Replaced => format!("the target has {after} where the source has {before}"),
            Defect::Added => format!("the target has {after} that the source lacks"),
            Defect::Dropped => format!("the source has {before} that the target lacks, or has elsewhere"),
            Defect::Weakened if self.pair.is_machine() => {
                format!(
                    "{before} is {} in the source, and the target's instructions do not ensure that",
                    ordering(&old)
                )
            }
            Defect::Weakened => {
                format!("{before} is {} in the source but only {} in the target", ordering(&old), ordering(&new))
            }
            Defect::ScopeNarrowed => {
                format!("{before} has scope {} in the source but only {} in the target", scope(&old), scope(&new))
            }
            Defect::Reordered => format!("the target moves {before} above {first}"),
        }
    }

    fn name_event(&mut self, action: &Action) -> String {
        let noun = noun(action);
        let article = if noun.starts_with('a') { "an" } else { "a" };
        match action {
            Action::Access(access) => format!("{article} {noun} of {}", self.show_loc(&access.loc)),
            Action::Call(call) if let crate::exec::Callee::Named(name) = &call.callee => {
                format!("{article} {noun} to @{name}")
            }
            _ => format!("{article} {noun}"),
        }
    }

    /// `None` unless it takes another thread to see the fault.
    pub(super) fn turns(&mut self, claim: &Claim, kind: Kind) -> Option<Vec<Turn>> {
        match &claim.fault {
            Fault::Order(breach) if kind == Kind::Ordering => Some(self.litmus_rows(breach)),
            _ => matches!(kind, Kind::Ordering | Kind::Race).then(|| self.script_rows(claim)),
        }
    }

    pub(super) fn threads(&mut self, claim: &Claim, kind: Kind) -> Option<String> {
        let rows = self.turns(claim, kind)?;
        let heading = "this thread, as the target";
        let width = rows
            .iter()
            .filter_map(|row| if let Turn::Ours(text) = row { Some(text.len()) } else { None })
            .fold(heading.len(), usize::max);
        let line = |row: Turn| match row {
            Turn::Ours(text) => format!("{text:width$} |"),
            Turn::Theirs(text) => format!("{:width$} | {text}", ""),
        };
        section(
            "Threads",
            [format!("{heading:width$} | another thread")].into_iter().chain(rows.into_iter().map(line)).collect(),
        )
    }

    /// The target's accesses and events, in order.
    fn target_steps(&self) -> Vec<(InstId, Option<Event>)> {
        let accesses = self.run.accesses.iter().map(|access| (2 * access.position + 1, access.inst, None));
        let events = self.run.events.iter().map(|event| (2 * event.position, event.inst, Some(event.clone())));
        let steps =
            accesses.chain(events).sorted_by_key(|step| step.0).filter_map(|(_, inst, event)| Some((inst?, event)));
        let mut steps: Vec<_> = steps.collect();
        // An access and its event are one step.
        steps.dedup_by(|next, step| {
            let is_same = step.0 == next.0 && step.1.is_none();
            if is_same {
                step.1 = next.1.take();
            }
            is_same
        });
        steps
    }

    /// What the world has other threads do around each step of the target.
    fn script_rows(&mut self, claim: &Claim) -> Vec<Turn> {
        let held = self.places_where(Input::Byte(Field::Shared).at(0));
        let mut rows = held.into_iter().map(|place| Turn::Theirs(format!("is writing {place}"))).collect_vec();
        for (inst, event) in self.target_steps() {
            let id = event.as_ref().and_then(|event| event.twin);
            if let Some(id) = id.filter(|&id| !self.handed_over(Input::Gains, id).is_empty()) {
                rows.extend(
                    self.byte_lines(id as u32 + 1).into_iter().map(|bytes| Turn::Theirs(format!("writes {bytes}"))),
                );
                rows.push(Turn::Theirs("releases".into()));
            }
            let mut text = self.inst_text(Side::Target, inst);
            if let Some(read) = event.as_ref().and_then(|event| event.action.access()?.read.clone()) {
                text += &format!("  ; reads {}", self.show(read[0]));
            }
            rows.push(Turn::Ours(text));
            for place in id.map(|id| self.handed_over(Input::Loses, id)).unwrap_or_default() {
                rows.push(Turn::Theirs(format!("acquires, then writes {place}")));
            }
            match claim.fault {
                _ if claim.target != Some(inst) => {}
                Fault::InventedWrite(object, address) => {
                    rows.push(Turn::Theirs(format!(
                        "uses {} at the same time: only the target races",
                        self.show_address(object, address)
                    )));
                }
                Fault::Differs { observed: Observed::Byte(object, address), target, .. } => {
                    let (place, value) = (self.show_address(object, address), self.show(target));
                    rows.push(Turn::Theirs(format!("acquires, then reads {value} at {place}: only with the target")));
                }
                _ => {}
            }
        }
        rows
    }

    fn place_of(&mut self, action: &Action) -> String {
        let Some(access) = action.access() else { return "flag".into() };
        let address = self.address(access.loc.at);
        self.show_address(access.loc.at.object, address)
    }

    /// The classic test that a breach fails, with the caller supplying what the function itself does not.
    fn litmus_rows(&mut self, breach: &Breach) -> Vec<Turn> {
        let Some(action) = breach.source.map(|index| self.source.events[index].action.clone()) else {
            return Vec::new();
        };
        let first = breach.overtaken.map(|index| self.source.events[index].action.clone());
        let (role, place) = (Role::of(&action), self.place_of(&action));
        let kept = breach
            .target
            .filter(|_| breach.defect == Defect::Weakened)
            .map_or(Role::default(), |i| Role::of(&self.run.events[i].action));
        let ours = self
            .target_steps()
            .into_iter()
            .map(|(inst, _)| Turn::Ours(self.inst_text(Side::Target, inst)))
            .collect_vec();
        let (us, them) = (|text: &str| Turn::Ours(format!("(the caller) {text}")), |text: String| Turn::Theirs(text));
        let scope = if breach.defect == Defect::ScopeNarrowed { ", from outside the narrower scope" } else { "" };
        let (before, after) = match &first {
            Some(first) => {
                let (earlier, other) = (self.place_of(first), Role::of(first));
                let verb = |role: Role| {
                    if role.writes { "sees this thread's write of" } else { "is seen by this thread to write" }
                };
                let not_yet = if other.writes {
                    "still reads the old value of"
                } else {
                    "only then writes, and this thread still reads it, at"
                };
                (
                    vec![],
                    vec![
                        them(format!("{} {place}", verb(role))),
                        them(format!("{not_yet} {earlier}: only with the target")),
                    ],
                )
            }
            None if role.releases && !kept.releases => {
                let publish = role.is_fence.then(|| us("stores 1 to flag, monotonic"));
                let rest = [
                    them(format!("reads that write of {place}, with acquire{scope}")),
                    them("reads data: 1 with the source, a race with the target".into()),
                ];
                (vec![us("writes 1 to data")], publish.into_iter().chain(rest).collect())
            }
            None if role.acquires && !kept.acquires => {
                let start = [them("writes 1 to data".into()), them(format!("writes {place}, with release{scope}"))];
                let subscribe = role.is_fence.then(|| us("reads that write of flag, monotonic"));
                (
                    start.into_iter().chain(subscribe).collect(),
                    vec![us("reads data: 1 with the source, a race with the target")],
                )
            }
            None if role.is_sequential && breach.defect == Defect::Weakened => {
                let start =
                    [them("stores 1 to y, then reads 0 from x, both seq_cst".into()), us("stores 1 to x, seq_cst")];
                (start.into(), vec![us("reads 0 from y, seq_cst: only with the target")])
            }
            None if role.writes => (
                vec![],
                vec![them(format!(
                    "reads {place} atomically{scope}: only with the source does it find the whole write"
                ))],
            ),
            None => (vec![them(format!("writes {place} atomically{scope}: only the target races with it"))], vec![]),
        };
        before.into_iter().chain(ours).chain(after).collect()
    }
}
