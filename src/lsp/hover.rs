//! What an editor shows for the name under the pointer: its doc comment, its value and why.

use super::documents::{Cursor, Documents};
use super::positions::range;
use crate::analysis::explain::{Explanation, Traced};
use crate::creature::{Bestiary, Choices};
use crate::eval::{InstanceId, ROOT};
use crate::project::is_script;
use crate::report::explain::{Detail, write_text};
use crate::report::{Palette, text};
use crate::rulebook::{CellId, Game, Named, Role, RowId, ScopeId, SlotId, Symbol, TableId, Type};
use crate::source::{Source, Span, printable};
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use std::sync::Arc;

const LINES_SHOWN: usize = 60;
/// How many open creatures are tried, to find one that has the part that a rule is about.
const EXAMPLES_TRIED: usize = 200;

pub fn hover(documents: &Documents, cursor: &Cursor, is_markdown: bool) -> Option<Hover> {
    let (game, term, choices) = (cursor.game?, cursor.vocabulary.written(cursor.game)?, Choices::default());
    let view = View { game, cursor, bestiary: documents.project().bestiary(&choices) };
    let heading = summary(game, &term.symbol).map(|summary| format!("{}: {summary}", term.name));
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let code = if is_markdown { fenced } else { shortened };
    let prose = if is_markdown { escaped } else { shortened };
    let mut paragraphs = vec![code(&heading.unwrap_or_default()), prose(term.symbol.doc(game))];
    paragraphs.extend(view.details(&term.symbol).iter().map(|detail| code(detail)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    let contents = MarkupContent { kind, value: paragraphs.join("\n\n") };
    (!paragraphs.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(contents),
        range: Some(range(&cursor.vocabulary.word)),
    })
}

/// What kind of thing it is, in a few words.
pub fn summary(game: &Game, symbol: &Symbol) -> Option<String> {
    let tables = &game.tables;
    let typed = |what: &str, ty: Type, keys: Option<TableId>| {
        let each = keys.map(|keys| format!(" for each of the {}", tables.tables[keys].name));
        format!("{what}, {}{}", ty.describe(game), each.unwrap_or_default())
    };
    Some(match *symbol {
        Symbol::Definition(Named { definition, position }) => {
            let definition = &game.definitions[definition];
            let what = match definition.role {
                Role::Input { optional: true } => "optional input",
                Role::Input { .. } | Role::Party => "input",
                Role::Let => "let",
                Role::Stat => "stat",
                Role::Function(_) => "function",
            };
            typed(what, definition.ty, definition.keys.filter(|_| position.is_none()))
        }
        Symbol::Column(table, column) => {
            let column = &tables.tables[table].columns[column];
            typed("column", column.ty, column.keys)
        }
        Symbol::Row(row) | Symbol::Key(_, row) => Type::Row(tables.rows[row].table).describe(game),
        Symbol::Function(_) => "function".to_owned(),
        Symbol::Part(_) => "part".to_owned(),
        Symbol::Table(_) => "table".to_owned(),
        Symbol::Ruling(ruling) => format!("ruling, now {}", tables.figure(game.rulings[ruling].answer)?),
        Symbol::Check(check) => game.checks[check].severity.word().to_owned(),
        _ => return None,
    })
}

struct View<'a> {
    game: &'a Game,
    cursor: &'a Cursor<'a>,
    bestiary: Bestiary<'a>,
}

impl View<'_> {
    fn details(&self, symbol: &Symbol) -> Vec<String> {
        let (game, tables) = (self.game, &self.game.tables);
        let details = match *symbol {
            Symbol::Definition(Named { definition, position }) => {
                let definition = &game.definitions[definition];
                let has_slot = !matches!(definition.role, Role::Function(_))
                    && (definition.keys.is_none() || position.is_some());
                let slot = definition.slot + position.unwrap_or(0);
                let value = has_slot.then(|| self.explain(definition.scope, slot, symbol)).flatten();
                vec![value.or_else(|| Some(definition.place.text().to_owned()))]
            }
            // What is bought in a group most often ends up in a stat of the same name.
            Symbol::Key(group, row) => {
                let (group, key) = (&game.definitions[group], &tables.rows[row]);
                let stat = game.scopes[group.scope].stat(&key.name);
                let slot = stat.map_or(group.slot + key.position, |stat| stat.slot);
                vec![Some(self.cells(row)), self.explain(group.scope, slot, symbol)]
            }
            Symbol::Row(row) => vec![Some(self.cells(row))],
            Symbol::Part(part) => vec![self.with_instance(part, |evaluator, instance| {
                let part = evaluator.part(game, instance);
                let stats = part.stats.iter().map(|stat| format!("\n  {} = {}", stat.key, stat.figure));
                printable(&part.name).into_owned() + &stats.collect::<String>()
            })],
            Symbol::Table(table) => vec![Some(tables.tables[table].place.text().to_owned())],
            Symbol::Check(check) => vec![Some(game.checks[check].place.text().to_owned())],
            Symbol::Ruling(ruling) => vec![Some(textwrap::fill(&game.rulings[ruling].reason, 80))],
            Symbol::Declared(ref place) => {
                let named = self.members().find(|&member| {
                    let declared = self.bestiary.declared(member);
                    Arc::ptr_eq(declared.entry.source(), &place.source) && declared.name_span() == place.span
                });
                vec![named.and_then(|member| self.stat_block(member))]
            }
            _ => Vec::new(),
        };
        details.into_iter().flatten().collect()
    }

    /// The cells that a row fills, as they are written.
    fn cells(&self, row: RowId) -> String {
        let tables = &self.game.tables;
        let cell = |cell: CellId| {
            let written = tables.cell_places[cell].as_ref()?.text();
            let (_, column, key) = tables.locate(cell);
            let key = key.map(|key| format!(".{}", tables.rows[key].name)).unwrap_or_default();
            let value = tables.figure(tables.cells[cell]).map_or(written.to_owned(), |it| it.to_string());
            Some(format!("{}{key}: {value}\n", column.name))
        };
        tables.cells_of(row).iter().filter_map(cell).collect()
    }

    fn stat_block(&self, member: usize) -> Option<String> {
        let (sheet, block) = self.bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
        let mut out = String::new();
        text::write_stat_block(&mut out, &sheet, &block?, Palette::PLAIN);
        Some(out)
    }

    fn explain(&self, scope: ScopeId, slot: SlotId, symbol: &Symbol) -> Option<String> {
        self.with_instance(scope, |evaluator, instance| {
            let mut out = format!("{}\n", evaluator.instances[ROOT].block.name);
            let mut explanation = Explanation::of_slot(evaluator, instance, slot);
            // The hover opens with it already.
            if explanation.root().doc == symbol.doc(self.game) {
                explanation.reasons[0].doc.clear();
            }
            write_text(&mut out, &explanation, Detail::SHORT, Palette::PLAIN);
            out
        })
    }

    /// Asks about the creature or part at the cursor. In the rules, the first open creature is the example.
    fn with_instance(
        &self,
        scope: ScopeId,
        ask: impl Fn(&mut Traced, InstanceId) -> String,
    ) -> Option<String> {
        let word = &self.cursor.vocabulary.word;
        let is_in_script = is_script(&self.cursor.path);
        let is_here = |source: &Arc<Source>, span: Span| {
            !is_in_script || Arc::ptr_eq(source, &word.source) && span.range().contains(&self.cursor.offset)
        };
        let members = self.members().filter(|&member| {
            let entry = self.bestiary.declared(member).entry;
            is_here(entry.source(), entry.span())
        });
        members.take(EXAMPLES_TRIED).find_map(|member| {
            let creature = self.bestiary.creature(member).ok()?;
            let mut evaluator = Traced::run(&creature);
            let instance = evaluator.instances.position(|instance| {
                instance.scope == scope && is_here(instance.block.source, instance.block.whole)
            })?;
            Some(ask(&mut evaluator, instance))
        })
    }

    /// The open creatures of this game.
    fn members(&self) -> impl Iterator<Item = usize> {
        let is_ours = |game: &Game| std::ptr::eq(game, self.game);
        (0..self.bestiary.len()).filter(move |&member| self.bestiary.game(member).is_some_and(is_ours))
    }
}

fn shortened(text: &str) -> String {
    let mut lines: Vec<_> = text.trim_end().lines().map(printable).collect();
    if lines.len() > LINES_SHOWN {
        lines.splice(LINES_SHOWN.., ["…".into()]);
    }
    lines.join("\n")
}

/// A code block that nothing in the text can end.
fn fenced(text: &str) -> String {
    let lines = shortened(text);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
    if lines.is_empty() { String::new() } else { format!("{fence}text\n{lines}\n{fence}") }
}

/// A paragraph that holds no link, image or HTML.
fn escaped(text: &str) -> String {
    let escape = |text: String, sign: char| text.replace(sign, &format!("\\{sign}"));
    "\\<[*".chars().fold(printable(text).into_owned(), escape)
}
