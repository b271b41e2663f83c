//! Problems as the commands by which a GitHub workflow annotates lines.

use crate::diagnostic::{Problem, Severity};
use crate::source::{Place, printable_lines};

/// `file_of` gives a place's path from the top of the repository, if it is in a file there.
/// A problem in built-in rules is shown at the creature that met it.
pub fn write_annotation(
    out: &mut String,
    problem: &Problem,
    subject: Option<&str>,
    file_of: impl Fn(&Place) -> Option<String>,
) {
    let level = match problem.severity {
        Severity::Waived => return,
        Severity::Warning => "warning",
        Severity::Error | Severity::Fatal => "error",
    };
    let mut places = problem.place().into_iter().chain(problem.reached_from());
    let at = places.find_map(|place| {
        Some(format!("file={},line={},col={},", property(&file_of(place)?), place.line(), place.column()))
    });
    let subject = subject.map(|name| format!("{name}: ")).unwrap_or_default();
    let help = problem.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let (title, message) = (property(&problem.code), data(&format!("{subject}{}{help}", problem.message)));
    out.push_str(&format!("::{level} {}title={title}::{message}\n", at.unwrap_or_default()));
}

/// A line end would let a name start a command of its own.
fn data(text: &str) -> String {
    printable_lines(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
