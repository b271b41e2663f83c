//! A problem as text, with miette drawing the source.
//!
//! miette is given only a short, printable excerpt. On a whole file it is slow, panics far along
//! a line, drops a label at the very end, and passes terminal escapes through.

use super::{COLUMNS, Ink, Palette};
use crate::diagnostic::{Label, Problem};
use crate::source::{printable, printable_lines};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};
use std::fmt;
use std::sync::Arc;

const LABELS_SHOWN: usize = 16;
/// Of a longer line, only this many bytes are shown, around its label.
const LINE_BYTES: usize = 160;
/// Labels this few lines apart share an excerpt.
const LINES_BRIDGED: usize = 2;

/// `subject` names the creature, where the output around the problem does not.
pub fn write_problem(out: &mut String, problem: &Problem, subject: Option<&str>, palette: Palette) {
    palette.write(out, problem.severity.into(), &problem.heading());
    out.push_str(": ");
    let subject = subject.filter(|name| !name.is_empty()).map(|name| format!("{name}: ")).unwrap_or_default();
    palette.write(out, Ink::Strong, &format!("{subject}{}", problem.message));
    out.push('\n');
    let mut labels: Vec<&Label> = problem.labels.iter().take(LABELS_SHOWN).collect();
    while let Some(&first) = labels.first() {
        let (near, far) =
            labels.into_iter().partition(|label| Excerpt::could_share(first, label, &problem.labels));
        Excerpt::new(near).write(out, palette);
        labels = far;
    }
    if let Some(help) = &problem.help {
        let help = printable_lines(help);
        palette.write(
            out,
            Ink::Heading,
            if problem.waiver_reason().is_some() { "   why: " } else { "  help: " },
        );
        out.push_str(&textwrap::wrap(&help, COLUMNS - 8).join("\n        "));
        out.push('\n');
    }
}

#[derive(Debug)]
struct Excerpt {
    file: String,
    text: String,
    /// Counted from 0, as miette does.
    first_line: usize,
    /// The line and column of the main label.
    main: (usize, usize),
    labels: Vec<LabeledSpan>,
}

impl Excerpt {
    fn could_share(first: &Label, other: &Label, all: &[Label]) -> bool {
        let (a, b) = (&first.place, &other.place);
        let is_near = || {
            a.line().abs_diff(b.line()) <= LINES_BRIDGED * all.len().min(4)
                && a.span.start.abs_diff(b.span.start) as usize <= 4 * LINE_BYTES
        };
        let is_cut =
            |label: &Label| label.place.source.line_span(label.place.line() - 1).range().len() > LINE_BYTES;
        std::ptr::eq(first, other)
            || Arc::ptr_eq(&a.source, &b.source) && is_near() && !is_cut(first) && !is_cut(other)
    }

    fn new(labels: Vec<&Label>) -> Self {
        let main = &labels[0].place;
        let (source, lines) = (&main.source, labels.iter().map(|label| label.place.line() - 1));
        let (first_line, last_line) = (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(0));
        let mut excerpt = Self {
            file: printable(main.file()).into_owned(),
            text: String::new(),
            first_line,
            main: (main.line() - 1, main.column() - 1),
            labels: Vec::new(),
        };
        for line in first_line..=last_line {
            let (whole, text) = (source.line_span(line).range(), source.text());
            let focus = (main.span.start as usize).clamp(whole.start, whole.end);
            let start = if whole.len() > LINE_BYTES {
                text.ceil_char_boundary(focus.saturating_sub(LINE_BYTES / 4).max(whole.start))
            } else {
                whole.start
            };
            let end = text.floor_char_boundary((start + LINE_BYTES).min(whole.end));
            excerpt.text.push_str(if start > whole.start { "…" } else { "" });
            let offset =
                |at: u32| excerpt.text.len() + printable(&text[start..(at as usize).clamp(start, end)]).len();
            let on_line = labels.iter().filter(|label| label.place.line() - 1 == line).map(|label| {
                let (text, span) = (
                    (!label.text.is_empty()).then(|| printable(&label.text).into_owned()),
                    offset(label.place.span.start)..offset(label.place.span.end),
                );
                if std::ptr::eq(*label, labels[0]) {
                    LabeledSpan::new_primary_with_span(text, span)
                } else {
                    LabeledSpan::new_with_span(text, span)
                }
            });
            excerpt.labels.extend(on_line.collect::<Vec<_>>());
            excerpt.text.extend([
                &*printable(&text[start..end]),
                if end < whole.end { "…" } else { "" },
                "\n",
            ]);
        }
        excerpt
    }

    fn write(&self, out: &mut String, palette: Palette) {
        let theme =
            if palette.has_colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut drawn = String::new();
        // Writing to a string cannot fail.
        let _ =
            GraphicalReportHandler::new_themed(theme).with_context_lines(1).render_report(&mut drawn, self);
        // The first line is miette's own heading, which is empty here.
        for line in drawn.lines().skip(1) {
            out.extend([line.trim_end(), "\n"]);
        }
    }
}

impl SourceCode for Excerpt {
    /// With context, miette wants the lines to draw. Without, it wants the place for the heading.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        context: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (line, column) = if context == 0 { self.main } else { (self.first_line, 0) };
        let whole = SourceSpan::from(0..self.text.len());
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            line,
            column,
            self.text.lines().count(),
        )))
    }
}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}
