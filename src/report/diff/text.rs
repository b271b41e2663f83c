//! The outline of a diff, for a terminal.

use super::outline::{Form, Outline, Row, Section};
use crate::report::text::{padded, width};
use crate::report::{COLUMNS, Ink, Palette};

impl Outline<'_> {
    /// Each section, with a blank line after it.
    pub fn write_text(&self, out: &mut String, palette: Palette) {
        let mut lines = Lines { out, palette };
        for section in &self.sections {
            lines.add(0, &[(section.ink, section.title)]);
            lines.add_rows(section);
            section.omission().iter().for_each(|omission| lines.add(1, &[(Ink::Faint, omission)]));
            lines.out.push('\n');
        }
    }
}

struct Lines<'o> {
    out: &'o mut String,
    palette: Palette,
}

impl Lines<'_> {
    fn add_rows(&mut self, section: &Section) {
        match section.form {
            Form::Rules => self.add_rules(&section.rows),
            Form::Creatures | Form::Fates => section
                .rows
                .chunk_by(|a, b| (&a.cells[0], &a.cells[3]) == (&b.cells[0], &b.cells[3]))
                .for_each(|rows| self.add_creature(rows)),
            Form::Moves => {
                section.rows.chunk_by(|a, b| a.cells[0] == b.cells[0]).for_each(|rows| self.add_cause(rows))
            }
        }
    }

    /// A short change stands beside its name, and a long one under it.
    fn add_rules(&mut self, rows: &[Row]) {
        let is_short = |Row { cells: [name, old, new, _], .. }: &&Row| {
            !old.is_empty()
                && !new.is_empty()
                && width(name) <= 2 * COLUMNS / 3
                && width(old) + width(new) <= COLUMNS / 4
        };
        let name_width = rows.iter().filter(is_short).map(|row| width(&row.cells[0])).max().unwrap_or(0);
        for row @ Row { cells: [name, old, new, place], .. } in rows {
            let place = bracketed(place);
            if is_short(&row) {
                let change = format!("{old} → {new}");
                self.add(
                    1,
                    &[
                        (Ink::Heading, &padded(name, name_width)),
                        (Ink::Strong, &change),
                        (Ink::Faint, &place),
                    ],
                );
                continue;
            }
            self.add(1, &[(Ink::Heading, name), (Ink::Faint, &place)]);
            if old.is_empty() || new.is_empty() {
                self.add(2, &[(Ink::Plain, old), (Ink::Plain, new)]);
            } else {
                self.add(2, &[(Ink::Faint, "was"), (Ink::Plain, old)]);
                self.add(2, &[(Ink::Faint, "now"), (Ink::Strong, new)]);
            }
        }
    }

    fn add_creature(&mut self, rows: &[Row]) {
        let [name, _, _, place] = &rows[0].cells;
        self.add(1, &[(Ink::Heading, name), (Ink::Faint, &bracketed(place))]);
        for alike in rows.chunk_by(|a, b| a.cells[2] == b.cells[2]) {
            alike.iter().for_each(|row| self.add(2, &[(Ink::Plain, &row.cells[1])]));
            if !alike[0].cells[2].is_empty() {
                self.add(2, &[(Ink::Faint, &format!("because of {}", alike[0].cells[2]))]);
            }
        }
    }

    fn add_cause(&mut self, rows: &[Row]) {
        self.add(1, &[(Ink::Heading, &rows[0].cells[0])]);
        let [what_width, how_width] = [1, 2].map(|column| {
            rows.iter()
                .map(|row| width(&row.cells[column]))
                .filter(|&width| width <= COLUMNS / 3)
                .max()
                .unwrap_or(0)
        });
        for Row { cells: [_, what, how, who], shares, .. } in rows {
            self.add(
                2,
                &[
                    (Ink::Plain, &padded(what, what_width)),
                    (Ink::Strong, &padded(how, how_width)),
                    (Ink::Plain, who),
                ],
            );
            if !shares.is_empty() {
                self.add(3, &[(Ink::Faint, &format!("alone: {shares}"))]);
            }
        }
    }

    /// Adds a line of those pieces that are not empty, if any.
    fn add(&mut self, depth: usize, pieces: &[(Ink, &str)]) {
        let start = self.out.len();
        for (position, (ink, text)) in pieces.iter().filter(|(_, text)| !text.is_empty()).enumerate() {
            self.out.push_str(&"  ".repeat(if position == 0 { depth } else { 1 }));
            self.palette.write(self.out, *ink, text);
        }
        self.out.extend((self.out.len() > start).then_some('\n'));
    }
}

fn bracketed(place: &str) -> String {
    if place.is_empty() { String::new() } else { format!("({place})") }
}
