//! Colour, for when the output is a terminal.

use crate::diagnostic::Severity;
use crate::source::printable;
use anstyle::{AnsiColor, Style};

/// The width that text output keeps to.
pub const COLUMNS: usize = 80;

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub has_colour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    Heading,
    Good,
    Warning,
    Bad,
}

impl Palette {
    pub const PLAIN: Self = Self { has_colour: false };

    /// Adds one line's worth of text. Whatever a terminal would obey is taken out of it.
    pub fn write(self, out: &mut String, ink: Ink, text: &str) {
        let style = match ink {
            _ if !self.has_colour => return out.push_str(&printable(text)),
            Ink::Plain => Style::new(),
            Ink::Strong => Style::new().bold(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Heading => AnsiColor::Cyan.on_default(),
            Ink::Good => AnsiColor::Green.on_default(),
            Ink::Warning => AnsiColor::Yellow.on_default().bold(),
            Ink::Bad => AnsiColor::Red.on_default().bold(),
        };
        out.push_str(&format!("{style}{}{style:#}", printable(text)));
    }
}

impl From<Severity> for Ink {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Waived => Self::Heading,
            Severity::Warning => Self::Warning,
            Severity::Error | Severity::Fatal => Self::Bad,
        }
    }
}
