//! Why a number is what it is.

use super::Creature;
use crate::analysis::explain::{self, Traced};
use crate::diagnostic::Problems;
use crate::limits;
use crate::report::Palette;
use crate::report::explain::{Detail, to_json, write_text};
use crate::source::Place;
use crate::value::Figure;
use serde::{Serialize, Serializer};
use std::cmp::Reverse;
use std::fmt;

/// A tree of reasons. It prints as `explain` does, in full with `{:#}`, and serialises as its JSON.
#[derive(Clone, Debug)]
pub struct Explanation(explain::Explanation);

/// One value in an explanation, and where it comes from.
#[derive(Clone, Copy, Debug)]
pub struct Reason<'e> {
    own: &'e explain::Reason,
    all: &'e [explain::Reason],
}

impl Creature<'_> {
    /// Explains a stat, let or input: `health`, `spend.health`, or `Fireball.roll` in a part.
    pub fn explain(&self, name: &str) -> Result<Explanation, Problems> {
        self.ask(|creature| Ok(Explanation(explain::Explanation::of_name(&mut Traced::run(creature), name)?)))
    }

    /// Explains each of its problems, the worst first. The root of each is named for the problem's code.
    pub fn explain_problems(&self) -> Result<Vec<Explanation>, Problems> {
        self.ask(|creature| {
            let mut evaluator = Traced::run(creature);
            let mut violations: Vec<_> = evaluator.violations().collect();
            violations.sort_by_key(|violation| Reverse(violation.severity));
            let kept = violations.iter().take(limits::PROBLEMS_KEPT);
            Ok(kept.map(|it| Explanation(explain::Explanation::of_violation(&mut evaluator, it))).collect())
        })
    }
}

impl Explanation {
    /// What was asked about.
    pub fn root(&self) -> Reason<'_> {
        Reason { own: self.0.root(), all: &self.0.reasons }
    }
}

impl<'e> Reason<'e> {
    /// Such as `health`, `spend.Health` or `sizes.Large.health`.
    pub fn name(self) -> &'e str {
        &self.own.name
    }

    /// There is none if it does not apply, or cannot be worked out.
    pub fn value(self) -> Option<&'e Figure> {
        self.own.value.as_ref()
    }

    /// Its formula, without the branches that were not taken and the terms that are zero.
    pub fn formula(self) -> Option<&'e str> {
        self.own.working.as_ref().map(|working| &*working.written)
    }

    /// The rule, cell or script entry that gives it.
    pub fn place(self) -> &'e Place {
        &self.own.place
    }

    /// The values that it was worked out from. One that is read twice is met twice.
    pub fn reasons(self) -> impl Iterator<Item = Self> {
        self.own.from.iter().map(move |link| Self { own: &self.all[link.reason], ..self })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let detail =
            if f.alternate() { Detail { depth: usize::MAX, shows_folded: true } } else { Detail::SHORT };
        let mut text = String::new();
        write_text(&mut text, &self.0, detail, Palette::PLAIN);
        f.write_str(&text)
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to_json(&self.0, usize::MAX).serialize(to)
    }
}
