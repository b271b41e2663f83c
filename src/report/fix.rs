//! The edits of `fix` as a diff, and what became of each creature.

use super::build::{advice, clash};
use super::{Ink, Palette, counted, write_problem};
use crate::creature::Bestiary;
use crate::search::{Fix, Fixes, Proof};
use crate::source::{Source, printable};
use similar::{ChangeTag, TextDiff};

/// A unified diff.
pub fn write_diff(out: &mut String, old: &Source, new: &str, palette: Palette) {
    let mut line = |ink: Ink, text: &str| {
        palette.write(out, ink, text);
        out.push('\n');
    };
    line(Ink::Strong, &format!("--- {}", old.name()));
    line(Ink::Strong, &format!("+++ {}", old.name()));
    let diff = TextDiff::from_lines(old.text(), new);
    for hunk in diff.unified_diff().context_radius(3).iter_hunks() {
        line(Ink::Faint, &hunk.header().to_string());
        for change in hunk.iter_changes() {
            let ink = match change.tag() {
                ChangeTag::Delete => Ink::Bad,
                ChangeTag::Insert => Ink::Good,
                ChangeTag::Equal => Ink::Plain,
            };
            line(ink, &format!("{}{}", change.tag(), change.value().trim_end_matches(['\n', '\r'])));
            if change.missing_newline() {
                line(Ink::Faint, "\\ No newline at end of file");
            }
        }
    }
}

/// What there is to say of one creature, beyond its diff.
pub fn remark(bestiary: &Bestiary, member: usize, fix: &Fix, palette: Palette) -> Option<String> {
    let name = |member| printable(&bestiary.declared(member).name()).into_owned();
    let words = match fix {
        Fix::Mended(Proof::Proved) | Fix::Inherited | Fix::Refused(_) => return None,
        Fix::Mended(proof) => {
            format!("is mended, though a smaller change was not ruled out{}\n", advice(proof))
        }
        Fix::Adjusted => "is changed too, so that it stays legal\n".to_owned(),
        Fix::Impossible(reasons) => format!("cannot be mended{}", clash(reasons, palette)),
        Fix::NotFound(proof) => format!("has no mend that could be found in time{}\n", advice(proof)),
        Fix::BreaksHeir(heir) if heir.member == member => {
            "is left alone, as its mend cannot be written in its own block\n".to_owned()
        }
        Fix::BreaksHeir(heir) => {
            let mut words =
                format!("is left alone, as the change would break {} for good\n", name(heir.member));
            heir.problem
                .iter()
                .for_each(|it| write_problem(&mut words, it, Some(&name(heir.member)), palette));
            words
        }
    };
    Some(format!("{} {words}", name(member)))
}

pub fn summary(fixes: &Fixes, is_written: bool) -> String {
    let count = |is_it: fn(&Fix) -> bool| fixes.creatures.values().filter(|fix| is_it(fix)).count();
    let mended = count(|fix| matches!(fix, Fix::Mended(_) | Fix::Inherited));
    let left = count(|fix| !fix.is_done());
    let mut words = match (mended, is_written) {
        (0, _) if left == 0 => return "nothing to mend".to_owned(),
        (_, true) => format!("{} mended", counted(mended, "creature")),
        (_, false) => format!("{} to mend", counted(mended, "creature")),
    };
    words.extend((left > 0).then(|| format!(", {left} not mended")));
    words.extend((mended > 0 && !is_written).then_some("; `--write` makes these changes"));
    words
}
