//! What no creature exercises, as text.

use super::text::{padded, width};
use super::{Ink, Palette, counted};
use crate::analysis::coverage::Coverage;

/// A longer name pushes its own line along, and not all the others.
const WIDEST_NAME: usize = 36;

pub fn write_coverage(out: &mut String, game: &str, coverage: &Coverage, palette: Palette) {
    let shares = [
        (&coverage.rows, "row", "Rows that no creature uses"),
        (&coverage.rulings, "ruling", "Rulings that no creature depends on"),
        (&coverage.checks, "check", "Checks that no creature sets off"),
    ];
    let counts = shares.map(|(share, noun, _)| {
        format!("{} of {}", share.total - share.gaps.len(), counted(share.total, noun))
    });
    palette.write(out, Ink::Strong, &format!("coverage of {game}: {}", counts.join(", ")));
    out.push('\n');
    for (share, _, title) in shares.into_iter().filter(|(share, ..)| !share.gaps.is_empty()) {
        palette.write(out, Ink::Heading, title);
        out.push('\n');
        let widest = share.gaps.iter().map(|(name, _)| width(name)).max().unwrap_or(0).min(WIDEST_NAME);
        for (name, place) in &share.gaps {
            palette.write(out, Ink::Plain, &format!("  {}  ", padded(name, widest)));
            palette.write(out, Ink::Faint, &place.to_string());
            out.push('\n');
        }
    }
    out.push('\n');
}
