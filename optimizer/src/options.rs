//! What the user may choose, and the errors for names that do not exist.

use crate::{Guard, Rewrite};
use ldst_ir::Target;
use std::{fmt, str::FromStr};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rewrites to run; all of them if empty. They run in the pipeline's order, not in this one.
    pub passes: Vec<String>,
    /// `REWRITE/GUARD`: a guard to turn off.
    pub inject: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no rewrite is called `{name}`; the choices are {}", choices.join(", "))]
    UnknownRewrite { name: String, choices: Vec<&'static str> },
    #[error("`{rewrite}` has no guard called `{name}`; {}", guard_choices(choices))]
    UnknownGuard { rewrite: &'static str, name: String, choices: Vec<&'static str> },
    #[error("`{0}` is not of the form REWRITE/GUARD, such as forward-store/no-clobber-between")]
    MalformedInjection(String),
    #[error("a guard of `{0}` is turned off, but `{0}` is not among the passes")]
    InjectionNotRun(&'static str),
}

fn guard_choices(choices: &[&str]) -> String {
    if choices.is_empty() { "it has no guards".into() } else { format!("the choices are {}", choices.join(", ")) }
}

/// One guard of one rewrite, turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Injection {
    pub rewrite: &'static Rewrite,
    pub guard: Guard,
}

impl Injection {
    /// Every guard of every rewrite.
    pub fn all() -> impl Iterator<Item = Injection> {
        Rewrite::all().flat_map(|rewrite| rewrite.guards.iter().map(move |&guard| Injection { rewrite, guard }))
    }

    /// The targets on which this can cause a miscompile.
    pub fn targets(self) -> impl Iterator<Item = &'static Target> {
        self.rewrite.targets().filter(move |target| self.guard.matters_on(target))
    }
}

impl FromStr for Injection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Injection, Error> {
        let (rewrite, name) = text.split_once('/').ok_or_else(|| Error::MalformedInjection(text.into()))?;
        let rewrite = Rewrite::find(rewrite)?;
        match rewrite.guards.iter().find(|guard| guard.name() == name) {
            Some(&guard) => Ok(Injection { rewrite, guard }),
            None => Err(Error::UnknownGuard {
                rewrite: rewrite.name,
                name: name.into(),
                choices: rewrite.guard_names().collect(),
            }),
        }
    }
}

impl fmt::Display for Injection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.rewrite.name, self.guard)
    }
}
