//! The outline of a diff, for a pull request or a browser.

use super::outline::{Form, Outline, Row, summary};
use crate::report::counted;
use crate::report::document::{Document, Item, Words};

impl Outline<'_> {
    /// `notes` say which rules were compared.
    pub fn document(&self, notes: &[String]) -> Document {
        let mut document = Document::new("What the rule change does", summary(self.diff));
        for section in &self.sections {
            document.heading(2, section.title);
            if section.form == Form::Moves {
                document.items.extend(self.chart().map(Item::Figure));
            }
            add_table(&mut document, section.form, &section.rows);
            let mut rest = Document::new("", String::new());
            add_table(&mut rest, section.form, &section.folded);
            let fold = format!("… and {}", counted(section.folded.len(), "more row"));
            document.items.extend((!rest.items.is_empty()).then_some(Item::Folded(fold, rest.items)));
            document.say(&section.omission().unwrap_or_default().replace('`', ""));
        }
        document.heading(2, "Rules compared");
        notes.iter().for_each(|note| document.say(note));
        document
    }
}

fn add_table(document: &mut Document, form: Form, rows: &[Row]) {
    let (header, typed) = match form {
        Form::Rules => (["Rule", "Old", "New", "Where", ""], 0),
        Form::Creatures => (["Creature", "Problem", "Cause", "Where", ""], 2),
        Form::Fates => (["Creature", "", "", "Where", ""], 2),
        Form::Moves => (["Cause", "What", "Change", "Creatures", "Each cause alone"], 0),
    };
    let words = rows.iter().enumerate().map(|(index, row)| {
        let word = |(column, cell): (usize, &String)| match column {
            0 if form == Form::Moves && index > 0 && rows[index - 1].cells[0] == *cell => {
                Words::Code(String::new())
            }
            _ if column == typed => Words::Code(cell.clone()),
            _ => Words::Text(cell.clone()),
        };
        let mut words: Vec<Words> = row.cells.iter().enumerate().map(word).collect();
        if let Some(names) = &row.names {
            words[3] = Words::Names(names.clone());
        }
        words.push(Words::Text(row.shares.clone()));
        words
    });
    document.table(&header, words.collect());
}
