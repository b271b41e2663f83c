//! The last lines of a run.

use super::{Ink, Palette};
use crate::eval::{Tally, Verdict};
use crate::rulebook::Game;

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub legal: usize,
    pub illegal: usize,
    pub unreadable: usize,
    /// Those of the creatures, and those that belong to no creature.
    pub problems: Tally,
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Summary {
    pub fn count(&mut self, verdict: Verdict, problems: Tally) {
        *match verdict {
            Verdict::Legal => &mut self.legal,
            Verdict::Illegal => &mut self.illegal,
            Verdict::Unreadable => &mut self.unreadable,
        } += 1;
        self.problems += problems;
    }

    pub fn add(&mut self, other: Self) {
        self.legal += other.legal;
        self.illegal += other.illegal;
        self.unreadable += other.unreadable;
        self.problems += other.problems;
    }

    pub fn has_failures(&self) -> bool {
        self.unreadable + self.problems.fatal > 0
    }

    /// Says which rules were used, and how the creatures fared.
    pub fn write<'g>(&self, out: &mut String, games: impl Iterator<Item = &'g Game>, palette: Palette) {
        Self::write_games(out, games, palette);
        let Tally { waived, warnings, errors, fatal } = self.problems;
        let some = |count: usize, text: String| (count > 0).then_some(text);
        let verdicts = [(self.legal, "legal"), (self.illegal, "illegal"), (self.unreadable, "unreadable")]
            .map(|(count, word)| some(count, format!("{count} {word}")));
        let problems = [
            some(errors + fatal, counted(errors + fatal, "error")),
            some(warnings, counted(warnings, "warning")),
            some(waived, format!("{waived} waived")),
        ];
        let [verdicts, problems] =
            [verdicts, problems].map(|parts| parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
        let creatures = counted(self.legal + self.illegal + self.unreadable, "creature");
        let line = format!(
            "{creatures}{}{verdicts}; {}",
            if verdicts.is_empty() { "" } else { ": " },
            if problems.is_empty() { "no problems" } else { &problems }
        );
        palette.write(
            out,
            if self.has_failures() || errors > 0 {
                Ink::Bad
            } else if warnings > 0 {
                Ink::Warning
            } else {
                Ink::Good
            },
            &line,
        );
        out.push('\n');
    }

    pub fn write_games<'g>(out: &mut String, games: impl Iterator<Item = &'g Game>, palette: Palette) {
        for game in games {
            palette.write(out, Ink::Faint, &format!("rules for {}: {}", game.name(), game.origin()));
            out.push('\n');
        }
    }
}
