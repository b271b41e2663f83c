//! The outline of a diff, for a pull request or a browser.

use super::chart::chart;
use super::outline::{Form, Outline, summary};
use crate::report::document::{Document, Item, Words};

impl Outline<'_> {
    /// `notes` say which rules were compared.
    pub fn document(&self, notes: &[String]) -> Document {
        let mut document = Document {
            title: "What the rule change does".to_owned(),
            about: summary(self.diff),
            items: Vec::new(),
        };
        for section in &self.sections {
            document.heading(2, section.title);
            let (header, typed) = match section.form {
                Form::Rules => (["Rule", "Old", "New", "Where"], [true, false, false, false]),
                Form::Creatures => (["Creature", "Problem", "Cause", "Where"], [false, false, true, false]),
                Form::Moves => (["Cause", "What", "Change", "Creatures"], [true, false, false, false]),
            };
            if section.form == Form::Moves {
                document.items.extend(chart(&self.groups).map(Item::Figure));
            }
            let rows = section.rows.iter().enumerate().map(|(index, row)| {
                let mut row = row.clone();
                if section.form == Form::Moves && index > 0 && section.rows[index - 1][0] == row[0] {
                    row[0].clear();
                }
                let words = |(cell, is_typed)| if is_typed { Words::Code(cell) } else { Words::Text(cell) };
                row.into_iter().zip(typed).map(words).collect()
            });
            document.table(&header, rows.collect());
            document.say(&section.omission().unwrap_or_default().replace('`', ""));
        }
        document.heading(2, "Rules compared");
        notes.iter().for_each(|note| document.say(note));
        document
    }
}
