//! An explanation as a tree of text.

use crate::analysis::explain::{Basis, Explanation, Link, Reason};
use crate::limits;
use crate::report::{COLUMNS, Ink, Palette, counted, place_words};
use crate::source::printable;
use crate::value::Figure;
use unicode_width::UnicodeWidthStr;

/// How much of the tree is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    /// The levels under the first line.
    pub depth: usize,
    /// Whether to show what was read for terms that are zero.
    pub shows_folded: bool,
}

impl Detail {
    /// Enough to reach the script for most stats, and short enough for a hover.
    pub const SHORT: Self = Self { depth: 3, shows_folded: false };
}

/// Draws the tree, then the rulings that it rests on. Gives whether deeper steps were left out.
pub fn write_text(out: &mut String, explanation: &Explanation, detail: Detail, palette: Palette) -> bool {
    let drawn = vec![false; explanation.reasons.len()];
    let mut tree = Tree { out, explanation, detail, palette, drawn, is_cut: false };
    tree.draw(0, "", "", 0);
    let is_cut = tree.is_cut;
    for ruling in explanation.rulings() {
        let name = ruling.name.trim_start_matches("rulings.");
        out.push('\n');
        palette.write(out, Ink::Warning, "Rests on a ruling: ");
        palette.write(out, Ink::Plain, &format!("{name} = {}", value_of(ruling)));
        palette.write(out, Ink::Faint, &format!("  ({})", place_words(&ruling.place)));
        out.push('\n');
        write_wrapped(out, "  ", &ruling.doc, Ink::Faint, palette);
    }
    is_cut
}

struct Tree<'a> {
    out: &'a mut String,
    explanation: &'a Explanation,
    detail: Detail,
    palette: Palette,
    /// Whether each reason's own reasons are drawn already.
    drawn: Vec<bool>,
    is_cut: bool,
}

impl Tree<'_> {
    /// `branch` stands before the reason's first line, and `stem` before the others.
    fn draw(&mut self, index: usize, branch: &str, stem: &str, depth: usize) {
        let (reason, palette) = (&self.explanation.reasons[index], self.palette);
        let counted_links = reason.from.iter().filter(|link| self.detail.shows_folded || !link.is_folded);
        let mut links: Vec<&Link> = counted_links.collect();
        // A 0 that is all zeros still has to come from somewhere.
        if links.is_empty() && depth == 0 {
            links.extend(&reason.from);
        }
        let is_repeat = self.drawn[index] && !links.is_empty();
        let is_cut =
            !is_repeat && !links.is_empty() && depth >= self.detail.depth.min(limits::EXPLANATION_DEPTH);
        self.is_cut |= is_cut;
        palette.write(self.out, Ink::Faint, branch);
        self.write_head(
            reason,
            if is_repeat {
                ", as above"
            } else if is_cut {
                " …"
            } else {
                ""
            },
        );
        if is_repeat || is_cut {
            return;
        }
        self.drawn[index] = true;
        let margin = format!("{stem}{}", if links.is_empty() { "  " } else { "│ " });
        if depth == 0 {
            write_wrapped(self.out, &margin, &reason.doc, Ink::Faint, palette);
        }
        for line in working_lines(reason) {
            write_wrapped(self.out, &margin, &line, Ink::Heading, palette);
        }
        let shown =
            if self.detail.shows_folded { links.len() } else { links.len().min(limits::LINES_LISTED) };
        for (position, link) in links[..shown].iter().enumerate() {
            let (branch, further) =
                if position + 1 == links.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.draw(link.reason, &format!("{stem}{branch}"), &format!("{stem}{further}"), depth + 1);
        }
        if shown < links.len() {
            self.is_cut = true;
            palette.write(
                self.out,
                Ink::Faint,
                &format!("{stem}└─ and {}", counted(links.len() - shown, "more step")),
            );
            self.out.push('\n');
        }
    }

    fn write_head(&mut self, reason: &Reason, ending: &str) {
        let (out, palette) = (&mut *self.out, self.palette);
        let name =
            reason.part.as_ref().map_or(reason.name.clone(), |part| format!("{} of {part}", reason.name));
        let (ink, head, value) = match &reason.basis {
            Basis::Problem(problem) => {
                (problem.severity.into(), problem.heading() + ": ", problem.message.clone())
            }
            Basis::Condition => (Ink::Plain, format!("{name}? "), value_of(reason)),
            _ if reason.value.is_none() => (Ink::Plain, format!("{name} "), value_of(reason)),
            _ => (Ink::Plain, format!("{name} = "), value_of(reason)),
        };
        palette.write(out, ink, &head);
        palette.write(out, Ink::Strong, &value);
        let source = match &reason.basis {
            Basis::Script(Some(ancestor)) => format!("from {ancestor}, "),
            Basis::Default if reason.value.is_some() => "by default, ".to_owned(),
            _ => String::new(),
        };
        let place = place_words(&reason.place);
        palette.write(out, Ink::Faint, &format!("{ending}  ({source}{place})"));
        out.push('\n');
    }
}

fn value_of(reason: &Reason) -> String {
    let absent = match reason.basis {
        _ if reason.has_failed => "cannot be worked out",
        Basis::Default | Basis::Cell => "is not given",
        _ => "does not apply",
    };
    reason.value.as_ref().map_or(absent.to_owned(), Figure::to_string)
}

/// The formula and its values, each only if it says something that the line above does not.
fn working_lines(reason: &Reason) -> Vec<String> {
    let Some(working) = &reason.working else { return Vec::new() };
    let value = reason.value.as_ref().map_or("nothing".to_owned(), Figure::to_string);
    let sign = if matches!(reason.basis, Basis::Problem(_) | Basis::Condition) { "" } else { "= " };
    let written = (working.written != reason.name && working.written != value).then_some(&working.written);
    let filled = (working.filled != working.written && working.filled != value).then_some(&working.filled);
    written.into_iter().chain(filled).map(|line| format!("{sign}{line}")).collect()
}

fn write_wrapped(out: &mut String, margin: &str, text: &str, ink: Ink, palette: Palette) {
    let hanging = if text.starts_with("= ") { "  " } else { "" };
    let options = textwrap::Options::new(COLUMNS.saturating_sub(margin.width()).max(COLUMNS / 2))
        .subsequent_indent(hanging)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in textwrap::wrap(&printable(text), options).iter().filter(|line| !line.is_empty()) {
        palette.write(out, Ink::Faint, margin);
        palette.write(out, ink, line);
        out.push('\n');
    }
}
