//! Writes a creature as one block that inherits nothing.

use crate::creature::grants::granting_cells;
use crate::creature::inherit::merge_parts;
use crate::creature::{Block, Creature, Given, Written};
use crate::rulebook::{CREATURE, DefinitionId, Game, ScopeId, SlotId};
use crate::source::{same_name, title_case};
use crate::syntax::edit::script::spelt;
use crate::syntax::quoted;
use crate::value::Value;

/// Entries share a line up to this width.
const WIDTH: usize = 96;

/// The value of an entry, as a script spells it. A block that inherits nothing needs it for `inherited`.
pub type WorkedOut<'w> = &'w dyn Fn(&Given) -> Option<String>;

pub(super) struct Printer<'p> {
    pub creature: &'p Creature<'p>,
    pub worked_out: WorkedOut<'p>,
}

impl Creature<'_> {
    /// Its `expect`s are left out, since they pin the figures of another creature.
    pub fn block(&self, name: &str, worked_out: WorkedOut) -> String {
        let (game, printer) = (self.game, Printer { creature: self, worked_out });
        let given = |slot| self.layers().rev().find_map(|layer| layer.get(slot));
        let has_beginning = |slot| self.layers().any(|layer| layer.is_starting && layer.has(slot));
        let (plain, groups) = printer.inputs(CREATURE, given, has_beginning);
        let mut lines = packed(&plain, WIDTH - 2);
        lines.extend(self.own.remarks().notes.iter().map(|notes| format!("notes: {}", quoted(notes))));
        for (group, entries) in groups {
            match &packed(&entries, WIDTH - 4)[..] {
                [only] if group.len() + only.len() + 7 <= WIDTH => {
                    lines.push(format!("{group} {{ {only} }}"))
                }
                rows => lines.push(format!("{group} {{\n    {}\n  }}", rows.join("\n    "))),
            }
        }
        let granting = granting_cells(game, CREATURE, |slot| given(slot).map(|it| &it.value));
        let is_free =
            |part: &Block| part.is_starting || part.granted_by.is_some_and(|cell| granting.contains(&cell));
        let beginning = self.layers().filter(|layer| {
            layer.is_starting || layer.whole == layer.head && layer.parts.iter().all(is_free)
        });
        let beginning: Vec<&Block> =
            beginning.filter(|layer| layer.is_starting || layer.remarks().removals.is_empty()).collect();
        for (layer, index) in merge_parts(game, &beginning, &mut Vec::new()) {
            let part = &beginning[layer as usize].parts[index as usize];
            if !self.parts().any(|(it, _)| is_free(it) && it.scope == part.scope && it.name == part.name) {
                lines.push(removal(game, part));
            }
        }
        lines.extend(self.parts().filter(|it| !is_free(it.0)).map(|it| printer.part(it.0)));
        let waivers = self.waivers.values();
        lines.extend(waivers.map(|it| format!("waive: {} {{ reason: {} }}", it.code, quoted(&it.reason))));
        let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        format!("creature {} {{\n{body}}}\n", quoted(name))
    }
}

impl Printer<'_> {
    /// A part's whole entry, on one line.
    pub fn part(&self, block: &Block) -> String {
        let game = self.creature.game;
        let words = words(game, block);
        let phrase = &game.scopes[block.scope].phrase[..words.len()];
        let given =
            |slot| block.get(slot).filter(|_| phrase.iter().all(|&word| game.definitions[word].slot != slot));
        let (mut entries, groups) = self.inputs(block.scope, given, |_| false);
        entries.extend(
            groups.into_iter().map(|(group, entries)| format!("{group} {{ {} }}", entries.join(", "))),
        );
        entries.extend(
            block.parts.iter().filter(|inner| inner.granted_by.is_none()).map(|inner| self.part(inner)),
        );
        entries.extend(block.remarks().notes.iter().map(|notes| format!("notes: {}", quoted(notes))));
        let mut text = game.scopes[block.scope].name.clone();
        text.extend(label(game, block).map(|label| format!(" {}", quoted(label))));
        text.extend((!words.is_empty()).then(|| format!(": {}", spelt(&words.join(" ")))));
        text.extend((!entries.is_empty()).then(|| format!(" {{ {} }}", entries.join(", "))));
        text
    }

    /// What follows an input's colon.
    pub fn value(&self, given: &Given) -> String {
        let game = self.creature.game;
        match &given.value {
            Written::Value(value) => spelt(&plain(game, *value)),
            Written::Text(text) | Written::Name(text) => spelt(text),
            Written::Rows(rows) => format!(
                "[{}]",
                rows.iter().map(|&row| spelt(&game.tables.rows[row].name)).collect::<Vec<_>>().join(", ")
            ),
            Written::Creature(address) => {
                let named = self.creature.named.iter().find(|named| named.0 == *address);
                quoted(named.map_or("", |named| &named.1.own.name))
            }
            Written::Formula(formula) => {
                let value = if formula.reads_inherited() { (self.worked_out)(given) } else { None };
                value.unwrap_or_else(|| format!("= {}", formula.place.text().trim_start_matches(['=', ' '])))
            }
        }
    }

    /// The entries of the inputs that are given, and those of each group. A default is left out unless it is needed.
    fn inputs<'b>(
        &self,
        scope: ScopeId,
        given: impl Fn(SlotId) -> Option<&'b Given<'b>>,
        is_needed: impl Fn(SlotId) -> bool,
    ) -> (Vec<String>, Vec<Group>) {
        let (game, mut plain, mut groups) = (self.creature.game, Vec::new(), Vec::new());
        let mut inputs: Vec<_> = game.scopes[scope].inputs.iter().collect();
        inputs.sort_by_key(|input| !game.scopes[scope].required.contains(input));
        for input in inputs.into_iter().map(|&input| &game.definitions[input]) {
            let default = input.body.as_ref().and_then(|body| body.constant());
            let entry = |slot: SlotId| {
                let given = given(slot)?;
                let is_default = matches!(given.value, Written::Value(value) if Some(value) == default);
                let key = game.scopes[scope].slots[slot]
                    .row
                    .map_or(input.spoken_name(), |row| key(&game.tables.rows[row].name));
                (!is_default || is_needed(slot)).then(|| format!("{key}: {}", self.value(given)))
            };
            let entries: Vec<String> = input.slots(&game.tables).iter().filter_map(entry).collect();
            match input.keys {
                Some(_) if !entries.is_empty() => groups.push((input.spoken_name(), entries)),
                _ => plain.extend(entries),
            }
        }
        (plain, groups)
    }
}

pub(super) fn removal(game: &Game, part: &Block) -> String {
    format!("without {} {}", game.scopes[part.scope].name, quoted(&part.name))
}

/// The first words of its phrase, as far as they are plain values.
pub(super) fn words(game: &Game, part: &Block) -> Vec<String> {
    let word = |&input: &DefinitionId| match &part.get(game.definitions[input].slot)?.value {
        Written::Value(value) => Some(plain(game, *value)),
        Written::Text(text) | Written::Name(text) => Some(text.to_string()),
        _ => None,
    };
    game.scopes[part.scope].phrase.iter().map_while(word).collect()
}

pub(super) fn unlabelled_name(game: &Game, part: &Block) -> String {
    let words = words(game, part);
    if words.is_empty() { title_case(&game.scopes[part.scope].name) } else { words.join(" ") }
}

/// Its name, unless it has that without a label.
pub(super) fn label<'b>(game: &Game, part: &'b Block) -> Option<&'b str> {
    let scope = &game.scopes[part.scope];
    let needs_one = scope.phrase.is_empty() && !scope.once;
    (needs_one || !same_name(&part.name, &unlabelled_name(game, part))).then_some(&part.name)
}

/// A value, not yet quoted.
pub(super) fn plain(game: &Game, value: Value) -> String {
    let exact = value.as_number().map(|number| number.to_string());
    exact.or_else(|| Some(game.tables.figure(value)?.to_string())).unwrap_or_default()
}

type Group = (String, Vec<String>);

/// A row as the key of a group.
pub(super) fn key(row: &str) -> String {
    row.to_lowercase()
}

fn packed(entries: &[String], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() + 2 <= width => line.extend([", ", entry]),
            _ => lines.push(entry.clone()),
        }
    }
    lines
}
