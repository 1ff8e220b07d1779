//! Finds the first wrong pass of an outside compiler, through `-opt-bisect-limit`.
//!
//! Refinement is transitive, so a span of passes that is proved right holds no culprit, and any other span is halved.
//! That also finds a wrong pass in a pipeline that cannot be decided as a whole. Assembly can be compared only with
//! the input, so for a back end the culprit is the first pass with which the failure shows.

use super::passes;
use crate::Compiler;
use crate::compiler::{External, Output};
use crate::programs::Program;
use crate::tester::{Failure, Judge, Symptom, Tester, adopt_layout};
use ldst_ir::Module;
use ldst_validator::{Kind, Options, Subject, Verdict};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

/// For a check whose span can be halved instead.
const GLANCE: Duration = Duration::from_millis(100);

pub(super) struct Culprit {
    pub pass: String,
    /// What the pass was given, if that is IR that ldst can get at.
    pub input: Option<Program>,
}

/// Which refuted spans are halved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spans {
    All,
    /// Those whose kind is wanted. That takes fewer runs, but a short check may see only the lesser of two faults.
    OnlyWanted,
}

/// One program's way through one compiler. Point 0 is the input, and point `n + 1` the output with `n` passes.
pub(super) struct Journey<'a> {
    compiler: &'a External,
    program: &'a Program,
    text: String,
    passes: Vec<String>,
    points: HashMap<usize, Option<Rc<Module>>>,
    /// Whether a single pass was neither proved nor refuted.
    pub has_doubt: bool,
}

fn limited(compiler: &External, passes: impl std::fmt::Display) -> External {
    compiler.with_option(&format!("-opt-bisect-limit={passes}"))
}

impl<'a> Journey<'a> {
    /// `None` if the command does not list its passes.
    pub fn new(compiler: &'a External, program: &'a Program) -> Option<Journey<'a>> {
        let text = program.module.to_string();
        let ran = limited(compiler, -1).run(&text).ok()?;
        let passes = Some(passes::listed(&ran.stderr)).filter(|passes| !passes.is_empty())?;
        let end = compiler.text_of(ran).and_then(Output::read).ok().and_then(Output::into_module);
        let mut start = program.module.clone();
        end.iter().for_each(|end| adopt_layout(&mut start, end));
        let points = HashMap::from([(0, Some(Rc::new(start))), (passes.len() + 1, end.map(Rc::new))]);
        Some(Journey { compiler, program, text, passes, points, has_doubt: false })
    }

    fn end(&self) -> usize {
        self.passes.len() + 1
    }

    fn at(&mut self, point: usize) -> Option<Rc<Module>> {
        let compile = || limited(self.compiler, point - 1).compile(&self.text).ok()?.into_module().map(Rc::new);
        self.points.entry(point).or_insert_with(compile).clone()
    }

    /// The pass that leads to this point.
    fn culprit(&mut self, point: usize, ends_in_ir: bool) -> Culprit {
        let pass = point.checked_sub(2).map_or(passes::REQUIRED, |index| &self.passes[index]).to_owned();
        // Unlike the input, point 1 is in the compiler's own spelling, which older versions may not read.
        let module = ends_in_ir.then(|| self.at(if point <= 2 { 0 } else { point - 1 })).flatten();
        let name = self.program.name.clone();
        let module = module.filter(|module| Subject::named(module, &name).is_some());
        Culprit { pass, input: module.map(|module| Program { module: Module::clone(&module), name }) }
    }

    /// The pass that is to blame for a failure of the whole journey.
    pub fn blame(&mut self, tester: &mut Tester, failure: &Failure) -> Option<Culprit> {
        let Symptom::Miscompile(kind) = failure.symptom else {
            // The compiler stopped in the last pass that it listed, or in a required one after it.
            return Some(self.culprit(self.end(), true));
        };
        if failure.pair.is_none() {
            let point = self.first_showing(tester, failure);
            return Some(self.culprit(point, false));
        }
        if self.passes.len() == 1 {
            return Some(self.culprit(self.end(), true));
        }
        let options = tester.rules().options.clone();
        let hasty = Options { timeout: GLANCE.min(options.timeout), ..options.clone() };
        let is_as_bad = |found: Kind| !found.is_last_resort() || found == kind;
        let searches = [(&hasty, Spans::OnlyWanted), (&hasty, Spans::All)];
        let found = searches.into_iter().find_map(|(options, spans)| self.first_wrong(options, spans, &is_as_bad));
        let found = found.or_else(|| self.first_wrong(&options, Spans::All, &|_| true));
        found.or_else(|| {
            let point = self.first_showing(tester, failure);
            Some(self.culprit(point, true))
        })
    }

    /// The first pass that is refuted on its own, with a kind that is wanted.
    pub fn first_wrong(
        &mut self,
        options: &Options,
        halved: Spans,
        is_wanted: &dyn Fn(Kind) -> bool,
    ) -> Option<Culprit> {
        self.has_doubt |= self.at(self.end()).is_none();
        self.at(self.end())?;
        let mut for_spans = Judge::new(&Options { timeout: GLANCE.min(options.timeout), ..options.clone() });
        let (mut for_passes, mut spans) = (Judge::new(options), vec![(0, self.end())]);
        while let Some((from, to)) = spans.pop() {
            let is_one_pass = to == from + 1;
            match self.verdict(if is_one_pass { &mut for_passes } else { &mut for_spans }, from, to) {
                Some(Verdict::Valid { .. }) => {}
                Some(Verdict::Invalid(found)) if is_one_pass && is_wanted(found.kind) => {
                    return Some(self.culprit(to, true));
                }
                Some(Verdict::Invalid(found))
                    if is_one_pass || (halved == Spans::OnlyWanted && !is_wanted(found.kind)) => {}
                _ if is_one_pass => self.has_doubt = true,
                _ => spans.extend([(from.midpoint(to), to), (from, from.midpoint(to))]),
            }
        }
        None
    }

    fn verdict(&mut self, judge: &mut Judge, from: usize, to: usize) -> Option<Verdict> {
        let (source, target, name) = (self.at(from)?, self.at(to)?, &self.program.name);
        match source == target {
            true => Some(Verdict::Valid { vacuous: false }),
            false => Some(judge.check(Subject::named(&source, name)?, Subject::named(&target, name)?).verdict),
        }
    }

    /// A point at which the input's failure shows, and just before which it does not.
    fn first_showing(&mut self, tester: &mut Tester, failure: &Failure) -> usize {
        let points: Vec<usize> = (1..self.end()).collect();
        1 + points.partition_point(|point| {
            let compiler = Compiler::External(limited(self.compiler, point - 1));
            tester.test_for(&compiler, self.program, failure).is_none()
        })
    }
}
