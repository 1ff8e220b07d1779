//! Running both functions in a world, to see whether it is a counterexample.
//!
//! It is one only if the source is defined, and a claim fails, whatever the source chooses: its undef, its `freeze`s
//! and the addresses of its allocas. It must also fail whatever the uninterpreted operations compute.

use super::world::{ConfinedCallees, Key, is_flag};
use super::{World, choices};
use crate::Kind;
use crate::claim::{Claim, Fault, Observed, Rule};
use crate::exec::Scalar;
use crate::ordering::Plan;
use crate::pair::{Pair, Side};
use crate::path::{Decisions, Graph, Path, Stop};
use crate::solver::{Answer, Query, Solver};
use crate::term::{Field, Input, Op, Term};
use crate::verdict::Counterexample;
use itertools::Itertools;

/// How many ways the source's choices may lead through the two functions.
const MOST_PATHS: usize = 64;
/// How many races of the source a made-up world is cured of.
const MOST_RACES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Replay {
    Refutes(Kind),
    /// The target does what the source does, or the source is undefined.
    Holds,
    /// The text says why the model cannot tell.
    Unsettled(&'static str),
}

/// What concrete runs of one pair need.
pub struct Judge<'j, 'a> {
    pub pair: &'j Pair<'a>,
    pub graph: &'j mut Graph,
    pub solver: &'j mut Solver,
}

impl<'a> Judge<'_, 'a> {
    /// Calls `inspect` with a fresh concrete path.
    pub(super) fn with_path<T>(
        &mut self,
        world: &mut World,
        decisions: &mut Decisions,
        inspect: impl FnOnce(&mut Path<'_, 'a>) -> T,
    ) -> T {
        let mut path = Path::new(self.pair, self.graph, self.solver, decisions);
        path.world = Some(world);
        path.bound = 2;
        inspect(&mut path)
    }

    fn start(&mut self, world: &mut World) {
        let functions = std::mem::take(&mut self.graph.functions);
        self.graph.clear(self.pair);
        self.graph.functions = functions;
        world.forget_run();
    }

    /// Whether the source runs to an end in a world, with nothing undefined in sight. Where it fails after a race,
    /// the world is changed so that other threads leave those bytes alone.
    pub fn source_is_defined(&mut self, world: &mut World) -> bool {
        self.source_runs(world, false)
    }

    /// As [`source_is_defined`](Self::source_is_defined), but a run that uses up the world's fuel counts too.
    pub fn source_gets_far(&mut self, world: &mut World) -> bool {
        self.source_runs(world, true)
    }

    fn source_runs(&mut self, world: &mut World, may_be_cut: bool) -> bool {
        for _ in 0..MOST_RACES {
            self.start(world);
            let is_defined = self.with_path(world, &mut Decisions::default(), |path| match path.run_source() {
                Ok(()) => path.is_legal() && !path.source_promises().contains(&Term::FALSE),
                Err(stop) => may_be_cut && matches!(stop, crate::path::Stop::Bound),
            });
            if is_defined || !world.avoid_last_race() {
                return is_defined;
            }
        }
        false
    }

    /// Worlds like this one, in each of which one poison input makes a claim fail. One run finds them all: it leaves
    /// open which inputs are poison, so that each claim becomes a condition on that.
    pub fn poisoned(&mut self, world: &World) -> Vec<World> {
        const MOST_WORLDS: usize = 3;
        let mut open = world.clone();
        open.leaves_poison_open = true;
        self.start(&mut open);
        let keys = self.with_path(&mut open, &mut Decisions::default(), |path| {
            if path.run_both().is_ok() {
                path.telling_flags().sorted_by_key(|flag| !flag.1).take(MOST_WORLDS).map(|flag| flag.0).collect()
            } else {
                Vec::new()
            }
        });
        open.leaves_poison_open = false;
        let poison = |key: Key| {
            let mut world = open.clone();
            world.set(key.symbol, key.operands, ldst_ir::Bits::new(1, 1));
            world
        };
        keys.into_iter().map(poison).collect()
    }

    pub fn replay(&mut self, world: &mut World) -> Replay {
        let (verdict, repeats) = self.replay_with(world, &Plan::default());
        // The source may read the same value twice, where the world has another thread write in between.
        match verdict {
            Replay::Refutes(_)
                if repeats.has_merges() && self.replay_with(&mut world.clone(), &repeats).0 == Replay::Holds =>
            {
                Replay::Unsettled("the source may read one value twice from an atomic")
            }
            Replay::Refutes(_) if self.rests_on_confined_callee(world) => Replay::Unsettled(
                "a difference rests on a callee synchronizing, which its `memory` attribute may rule out",
            ),
            verdict => verdict,
        }
    }

    fn rests_on_confined_callee(&mut self, world: &World) -> bool {
        world.confined_callees == ConfinedCallees::Synchronize && {
            let mut quiet = world.clone();
            quiet.confined_callees = ConfinedCallees::DoNot;
            !matches!(self.replay_with(&mut quiet, &Plan::default()).0, Replay::Refutes(_))
        }
    }

    fn replay_with(&mut self, world: &mut World, plan: &Plan) -> (Replay, Plan) {
        self.start(world);
        let (mut decisions, mut first) = (Decisions::default(), None);
        for _ in 0..MOST_PATHS {
            let outcome = self.with_path(world, &mut decisions, |path| {
                path.plan = plan.clone();
                path.judge().map(|verdict| (verdict, path.plan_repeats()))
            });
            match outcome {
                Some((Replay::Refutes(_), _)) => first = first.or(outcome),
                Some(other) => return other,
                None => {}
            }
            if !decisions.advance() {
                return first.unwrap_or((Replay::Holds, Plan::default()));
            }
        }
        (Replay::Unsettled("the source has too many choices to try"), Plan::default())
    }

    /// Puts a world that is known to refute into words.
    pub fn describe(&mut self, world: &mut World, kind: Kind, with_story: bool) -> Counterexample {
        self.start(world);
        let mut decisions = Decisions::default();
        loop {
            let found = self.with_path(world, &mut decisions, |path| {
                matches!(path.judge(), Some(Replay::Refutes(_))).then(|| path.worst_claim())?.map(|claim| {
                    let told = with_story.then(|| (path.story(&claim, kind), path.scene(&claim, kind)));
                    let (story, scene) = told.unwrap_or_default();
                    Counterexample { kind, reason: path.reason(&claim), story, scene }
                })
            });
            if found.is_some() || !decisions.advance() {
                return found.unwrap_or_else(|| Counterexample {
                    kind,
                    reason: "the target does not refine the source".into(),
                    story: String::new(),
                    scene: Default::default(),
                });
            }
        }
    }
}

impl Path<'_, '_> {
    /// What this path shows, unless no choice of the source leads along it.
    fn judge(&mut self) -> Option<Replay> {
        let outcome = self.run_both();
        if !self.is_legal() {
            return Some(Replay::Holds);
        }
        let escape = match outcome {
            Ok(()) => {
                let mut defined = self.source_promises();
                defined.extend(&self.defined);
                let (defined, met) =
                    (self.terms.all(defined), self.terms.all(self.claims.iter().map(|claim| claim.goal).collect_vec()));
                self.terms.implies(defined, met)
            }
            Err(Stop::Undefined) => Term::TRUE,
            Err(_) => return Some(Replay::Unsettled("a concrete run does not end")),
        };
        if escape == Term::TRUE && self.taken.is_empty() {
            return Some(Replay::Holds);
        }
        match self.is_possible(escape) {
            Some(false)
                if self.claims.is_empty()
                    || (!self.taken.is_empty() && self.is_possible(Term::TRUE) == Some(false)) =>
            {
                None
            }
            Some(false) => Some(self.doubt().map_or_else(|| Replay::Refutes(self.kind()), Replay::Unsettled)),
            Some(true) if self.rests_on_operation(escape) => {
                Some(Replay::Unsettled("a difference rests on an operation that is not interpreted"))
            }
            Some(true) => Some(Replay::Holds),
            None => Some(Replay::Unsettled("the source has too many choices to try")),
        }
    }

    /// The inputs that, if they alone are poison, leave the source defined and may make a claim fail. With each,
    /// whether it does so whatever the source chooses.
    fn telling_flags(&mut self) -> impl Iterator<Item = (Key, bool)> {
        let (defined, met) = (self.defined.clone(), self.claims.iter().map(|claim| claim.goal).collect_vec());
        let (defined, met) = (self.terms.all(defined), self.terms.all(met));
        let fine = self.terms.implies(defined, met);
        let is_open = |op| matches!(op, Op::Apply(symbol) if is_flag(symbol.input, Field::Poison));
        let flags =
            self.terms.reachable(&[met], |_| true).into_iter().filter(|&term| is_open(self.terms.op(term))).sorted();
        flags.filter_map(move |flag| {
            let mut assign =
                |terms: &mut crate::term::Terms, term| is_open(terms.op(term)).then(|| Term::of(term == flag));
            let (node, outcome) =
                (self.terms.node(flag), self.terms.substitute(fine, &mut Default::default(), &mut assign));
            let (Op::Apply(symbol), true) = (node.op, outcome != Term::TRUE) else { return None };
            let operands = node.operands().iter().map(|&operand| self.terms.as_bits(operand)).collect::<Option<_>>()?;
            Some((Key { symbol, operands }, outcome == Term::FALSE))
        })
    }

    /// Whether the source has a choice that leads here and makes `condition` hold.
    fn is_possible(&mut self, condition: Term) -> Option<bool> {
        if condition == Term::FALSE {
            return Some(false);
        }
        let all = self.terms.all([&self.taken[..], &self.axioms, &[condition]].concat());
        let all = choices::separate(self.terms, all, &mut 0)?;
        if let Some(known) = all.as_bool() {
            return Some(known);
        }
        if !self.solver.may_ask_of_replay() {
            return None;
        }
        let definitions = rustc_hash::FxHashMap::default();
        match self.ask(&Query { conditions: &[all], definitions: Some(&definitions), share: 0.05, ..Query::default() })
        {
            Answer::Impossible => Some(false),
            Answer::Possible(_) => Some(true),
            Answer::Unknown => None,
        }
    }

    fn rests_on_operation(&self, condition: Term) -> bool {
        let is_operation = |term| matches!(self.terms.op(term), Op::Apply(symbol) if symbol.input == Input::Operation);
        self.terms.reachable(&[&self.taken[..], &[condition]].concat(), |_| true).into_iter().any(is_operation)
    }

    /// Whether the world's objects could exist: apart from each other, and placed as they are declared.
    fn is_legal(&mut self) -> bool {
        let placed = self.placed_objects(true);
        let last = u64::MAX >> (64 - self.pair.address_bits);
        let fits = |&(_, start, size): &(u64, u64, u64)| {
            size <= last / 2 && start <= last - size && (start != 0 || size == 0 || self.pair.null_may_hold_object)
        };
        !self.axioms.contains(&Term::FALSE)
            && placed.iter().all(fits)
            && placed.iter().filter(|place| place.2 > 0).tuple_windows().all(|(a, b)| a.1 + a.2 <= b.1)
    }

    /// The failed claim to report: one that fails outright, about the events if there is one, and of a kind that
    /// is reported first.
    pub(super) fn worst_claim(&self) -> Option<Claim> {
        let rank = |claim: &&Claim| {
            let is_last_resort = claim.fault.kind().is_last_resort();
            let subject = match &claim.fault {
                Fault::Order(breach) if breach.is_settled => 0,
                _ if !is_last_resort && self.fails_without_threads(claim) => 1,
                Fault::Order(_) => 2,
                _ => 3,
            };
            (claim.goal != Term::FALSE, subject, is_last_resort)
        };
        self.claims.iter().min_by_key(rank).cloned()
    }

    fn kind(&mut self) -> Kind {
        let Some(claim) = self.worst_claim() else { return Kind::Ub };
        if let Fault::Differs { source, target, .. } = claim.fault
            && let Some(kind) = self.lesser_alloca(source, target)
        {
            return kind;
        }
        let Some(world) = self.world.as_deref() else { return Kind::Ub };
        let kind = claim.fault.kind();
        let takes_turns = world.uses(|input| matches!(input, Input::Loses | Input::Gains | Input::Byte(Field::Shared)));
        let only_synchronizes = |(id, event): (usize, &crate::ordering::Event)| {
            let is_guilty =
                || world.asked.iter().any(|key| key.symbol == Input::Modifies.at(id as u32 + 1) && world.is_set(key));
            matches!(&event.action, crate::ordering::Action::Call(call) if call.changes_only_by_synchronizing())
                && is_guilty()
        };
        let takes_turns = takes_turns || self.source.events.iter().enumerate().any(only_synchronizes);
        let is_at = |test: fn(&crate::ordering::Action) -> bool| {
            self.run.events.iter().any(|event| event.inst == claim.target && test(&event.action))
        };
        match claim.fault {
            Fault::Order(_) => kind,
            Fault::Undefined(Rule::Bounds(_)) if self.pair.is_machine() => kind,
            _ if world.uses(|input| is_flag(input, Field::Poison)) => Kind::Poison,
            _ if world.uses(|input| is_flag(input, Field::Undef)) => Kind::Undef,
            Fault::Differs { .. } if kind.is_last_resort() => kind,
            Fault::Differs { target, .. } if self.terms.may_vary(target.bits) && !takes_turns => Kind::Undef,
            Fault::Differs { observed: Observed::Address, .. } if is_at(|action| action.is_volatile()) => {
                Kind::Volatile
            }
            Fault::Differs { observed: Observed::Byte(..), .. } if is_at(|action| action.atomic().is_some()) => {
                Kind::Ordering
            }
            Fault::Differs { .. } | Fault::Undefined(Rule::Undef(_))
                if takes_turns || (self.has_lone_event() && self.pair.has_atomics) =>
            {
                Kind::Ordering
            }
            Fault::Undefined(Rule::Bounds(loc)) if self.source_reaches_otherwise(&loc) => Kind::Provenance,
            _ => kind,
        }
    }

    /// If two pointers are to allocas of which the target's is less aligned or smaller, which it is.
    fn lesser_alloca(&mut self, source: Scalar, target: Scalar) -> Option<Kind> {
        let [before, after] = [source, target].map(|pointer| {
            let object = self.object_of(pointer.provenance);
            let (side, inst) = self.objects.local(self.terms.as_u64(object)?)?.made_by;
            self.pair.side(side).slots.iter().find(|slot| Some(slot.inst) == inst)
        });
        let (before, after) = before.zip(after)?;
        (after.declared_align < before.declared_align)
            .then_some(Kind::Alignment)
            .or((after.size < before.size).then_some(Kind::Bounds))
    }

    /// Whether the source accesses the same address, through a pointer to another object.
    fn source_reaches_otherwise(&self, loc: &crate::memory::Loc) -> bool {
        debug_assert_eq!(self.side, Side::Target);
        let same_address =
            |at: &crate::memory::Place| (at.base, at.offset, at.space) == (loc.at.base, loc.at.offset, loc.at.space);
        self.source.accesses.iter().any(|access| same_address(&access.loc.at) && access.loc.at.object != loc.at.object)
    }
}
