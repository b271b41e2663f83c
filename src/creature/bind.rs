//! Reads the inputs and parts of a block by the types that the game declares.

use super::block::{Block, Given, Written};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{
    CellId, Definition, DefinitionId, Game, RowId, ScopeId, ScriptKey, SlotId, TableId, Type,
};
use crate::source::{Place, Span, same_name, trim_blanks};
use crate::syntax::formula::Formula;
use crate::syntax::script::{Entry, Form};
use crate::syntax::{Key, split_outside_brackets, unquote};
use crate::value::Value;
use rustc_hash::FxHashSet;
use std::borrow::Cow;

const WORDS_IN_A_KEY: usize = 6;

pub(super) struct Binder<'g> {
    pub game: &'g Game,
    pub problems: Vec<Problem>,
    /// Whether the entries are those of `every creature`.
    pub is_starting: bool,
    /// The cells whose parts are being bound, outermost first.
    pub granting: Vec<CellId>,
    /// How many parts rows have granted so far.
    pub granted: usize,
}

/// Reads `--with` arguments. Each gives a block, or else says why it names no input of this scope.
pub fn bind_inputs<'s>(
    game: &Game,
    scope: ScopeId,
    (path, value): &'s (Key, Key),
) -> Result<Result<Block<'s>, Vec<Problem>>, Problem> {
    let mut binder = Binder::new(game);
    let (name, row) = path.split_at_dot();
    let inputs = game.scopes[scope].inputs.iter().map(|&input| game.definitions[input].spoken_name());
    let unknown = || {
        Code::UnknownName
            .says(format!("{} is not an input", quote(&name.text)))
            .at(name.place.clone())
            .suggest(&name.text, inputs)
    };
    let input = &game.definitions[game.scopes[scope].input(&name.text).ok_or_else(unknown)?];
    let position = match (input.keys, row) {
        (None, None) => 0,
        (Some(table), Some(row)) => {
            game.tables.rows[game
                .tables
                .find(table, &row.text)
                .ok_or_else(|| game.tables.unknown_row(table, &row.text, row.place))?]
            .position
        }
        (Some(_), None) => {
            return Err(Code::Missing
                .says(format!("{} is a group", quote(&name.text)))
                .at(name.place)
                .help("name one of its keys, after a dot"));
        }
        (None, Some(row)) => {
            return Err(Code::UnknownName.says(format!("{} has no keys", quote(&name.text))).at(row.place));
        }
    };
    let span = path.place.span.to(value.place.span);
    let mut block = Block::new(scope, Cow::Borrowed(""), &path.place.source, span);
    let written = binder.read(
        input,
        input.slot + position,
        Cow::Borrowed(&value.text),
        Formula::starts(&value.text),
        || value.place.clone(),
    );
    block.give(Given { slot: input.slot + position, span, value: written });
    Ok(if binder.problems.is_empty() { Ok(block) } else { Err(binder.problems) })
}

impl<'g> Binder<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, problems: Vec::new(), is_starting: false, granting: Vec::new(), granted: 0 }
    }

    pub fn fill<'s>(&mut self, block: &mut Block<'s>, entries: impl Iterator<Item = Entry<'s>>)
    where
        'g: 's,
    {
        let scope = &self.game.scopes[block.scope];
        for entry in entries {
            match scope.script_keys.get(entry.key()) {
                _ if self.problems.len() >= limits::PROBLEMS_KEPT => return,
                Some(ScriptKey::Input(input)) => match &self.game.definitions[input] {
                    definition if definition.keys.is_some() => self.group(block, input, entry),
                    definition => self.input(block, definition, definition.slot, entry),
                },
                Some(ScriptKey::Part(part)) => self.part(block, part, entry),
                None => self.remark(block, entry),
            }
        }
    }

    fn group<'s>(&mut self, block: &mut Block<'s>, id: DefinitionId, group: Entry<'s>) {
        let (input, tables) = (&self.game.definitions[id], &self.game.tables);
        let Some(table) = input.keys else { return };
        if let Some(&(_, first)) = block.groups.iter().find(|(other, _)| *other == id) {
            return self.problems.push(repeated(group, first));
        }
        block.groups.push((id, group.key_span()));
        if !self.is_block(group, || {
            format!("{}: 1", tables.row_names(table).next().unwrap_or("name").to_lowercase())
        }) {
            return;
        }
        for entry in group.entries() {
            match tables.find(table, entry.key()) {
                _ if self.problems.len() >= limits::PROBLEMS_KEPT => return,
                Some(row) => self.input(block, input, input.slot + tables.rows[row].position, entry),
                None => self.problems.push(with_key_advice(
                    tables.unknown_row(table, entry.key(), entry.place(entry.key_span())),
                    entry,
                )),
            }
        }
    }

    /// Whether an entry is a key and a block, as it must be. `spend: { … }` will do.
    pub(super) fn is_block(&mut self, entry: Entry, example: impl FnOnce() -> String) -> bool {
        let fits =
            entry.has_block() && entry.value_span().range().is_empty() && entry.labels().next().is_none();
        if !fits {
            let problem = Code::Syntax
                .says(format!("{} takes a block, and nothing else", quote(entry.key())))
                .at(entry.place(entry.head()));
            self.problems.push(problem.help(format!("write it as in `{} {{ {} }}`", entry.key(), example())));
        }
        fits
    }

    /// Whether an entry is a key and a value, as it must be.
    pub(super) fn is_plain(&mut self, entry: Entry) -> bool {
        if !entry.is_plain() {
            let problem = Code::Syntax
                .says(format!("{} takes one value, after a colon", quote(entry.key())))
                .at(entry.place(entry.head()));
            self.problems.push(problem.help(format!("write it as in `{}: …`", entry.key())));
        }
        entry.is_plain()
    }

    #[inline(always)]
    fn input<'s>(&mut self, block: &mut Block<'s>, input: &Definition, slot: SlotId, entry: Entry<'s>) {
        let is_usual = entry.is_plain()
            && entry.form() == Form::Bare
            && !matches!(input.ty, Type::Text | Type::Rows(_) | Type::Instance(_))
            && !block.has(slot);
        block.has_plus |=
            entry.source().text().as_bytes().get(entry.value_span().start as usize) == Some(&b'+');
        match is_usual
            .then(|| self.game.tables.value(input.ty, entry.source().slice(entry.value_span())))
            .flatten()
        {
            Some(value) => block.give(Given { slot, span: entry.head(), value: Written::Value(value) }),
            None => self.unusual_input(block, input, slot, entry),
        }
    }

    /// Text, a formula, or a mistake.
    #[inline(never)]
    fn unusual_input<'s>(
        &mut self,
        block: &mut Block<'s>,
        input: &Definition,
        slot: SlotId,
        entry: Entry<'s>,
    ) {
        if let Some(first) = block.get(slot) {
            return self.problems.push(repeated(entry, first.span));
        }
        let swallowed = swallowed_entry(self.game, block.scope, entry);
        let is_one_value = swallowed.is_none();
        self.problems.extend(swallowed);
        let value = match self.is_plain(entry) && is_one_value {
            true => self.read(input, slot, entry.value(), entry.form() == Form::Formula, || {
                entry.place(entry.value_span())
            }),
            false => Written::Value(Value::FAILED),
        };
        block.give(Given { slot, span: entry.head(), value });
    }

    #[inline]
    pub(super) fn read<'s>(
        &mut self,
        input: &Definition,
        slot: SlotId,
        text: Cow<'s, str>,
        is_formula: bool,
        place: impl FnOnce() -> Place,
    ) -> Written<'s> {
        let read = match input.ty {
            // Text is not added to, so there `+=` is only text.
            Type::Text if !text.starts_with('=') => Ok(Written::Text(text)),
            _ if is_formula
                && self.game.scopes[input.scope]
                    .grants
                    .iter()
                    .any(|grant| self.game.definitions[grant.input].slot == slot) =>
            {
                let problem =
                    Code::BadValue.says("a formula cannot choose a row that grants parts").at(place());
                Err(vec![problem.help("name the row, or the whole list")])
            }
            _ if is_formula => self
                .game
                .compile_entry(input.scope, slot, &place())
                .map(|expr| Written::Formula(Box::new(expr))),
            Type::Rows(table) => self.read_list(table, &text, &place()).map(Written::Rows),
            Type::Instance(_) => Ok(Written::Name(text)),
            Type::Text => Ok(Written::Text(text)),
            kind => self
                .game
                .tables
                .read(kind, trim_blanks(&text), place)
                .map(Written::Value)
                .map_err(|problem| vec![*problem]),
        };
        read.unwrap_or_else(|problems| {
            self.problems.extend(problems);
            Written::Value(Value::FAILED)
        })
    }

    /// `[A, B]`, or one row with no brackets.
    fn read_list(&self, table: TableId, text: &str, place: &Place) -> Result<Vec<RowId>, Vec<Problem>> {
        let inside = match trim_blanks(text).strip_prefix('[') {
            Some(rest) => rest.strip_suffix(']').ok_or_else(|| {
                vec![Code::Syntax.says("a list ends with `]`, on the same line").at(place.clone())]
            })?,
            None => text,
        };
        let (mut rows, mut seen, mut problems) = (Vec::new(), FxHashSet::default(), Vec::new());
        for item in
            split_outside_brackets(inside, ",").into_iter().map(trim_blanks).filter(|item| !item.is_empty())
        {
            let name = if item.starts_with(['"', '“', '„']) { unquote(item) } else { item.into() };
            let start =
                place.span.start as usize + place.text().len().min(Span::of(item, text).start as usize);
            let at = || {
                if place.text() == text {
                    Place::new(&place.source, Span::new(start, start + item.len()))
                } else {
                    place.clone()
                }
            };
            match self.game.tables.find(table, &name) {
                _ if problems.len() >= limits::PROBLEMS_KEPT => break,
                Some(row) if seen.insert(row) => rows.push(row),
                Some(_) => {
                    problems.push(Code::Duplicate.says(format!("{} is listed twice", quote(&name))).at(at()))
                }
                None => problems.push(self.game.tables.unknown_row(table, &name, at())),
            }
        }
        if problems.is_empty() { Ok(rows) } else { Err(problems) }
    }

    fn part<'s>(&mut self, parent: &mut Block<'s>, scope: ScopeId, entry: Entry<'s>)
    where
        'g: 's,
    {
        let known = self.problems.len();
        let mut part = self.part_head(scope, entry);
        self.fill(&mut part, entry.entries());
        if self.problems.len() == known {
            self.report_missing(&part, entry);
            self.add_granted(&mut part);
        }
        let earlier = self.game.scopes[scope]
            .once
            .then(|| parent.parts.iter().find(|other| other.scope == scope))
            .flatten();
        match earlier {
            Some(first) => self.problems.push(repeated(entry, first.head)),
            None => parent.parts.push(part),
        }
    }

    /// A phrase that stops short is one mistake, however many inputs it lacks. Each other input is its own.
    fn report_missing(&mut self, part: &Block, entry: Entry) {
        let scope = &self.game.scopes[part.scope];
        let required = scope.phrase.iter().filter(|input| scope.required.contains(input));
        let lacking: Vec<SlotId> = required
            .map(|&input| self.game.definitions[input].slot)
            .filter(|&slot| !part.has(slot))
            .collect();
        let mut missing = missing_inputs(self.game, part, |slot| {
            part.has(slot) || lacking.iter().skip(1).any(|&later| later == slot)
        });
        if entry.form() == Form::Absent && !lacking.is_empty() {
            let whole = "write the whole part, with its value after a colon; \
                it replaces an inherited one, and takes nothing from it";
            self.problems.extend(missing.next().map(|problem| problem.help(whole)));
        }
        self.problems.extend(missing);
    }
}

/// `type: Undead budget: 1` could be one text, or two entries that lack their comma.
fn swallowed_entry(game: &Game, scope: ScopeId, entry: Entry) -> Option<Problem> {
    let (source, keys) = (entry.source(), &game.scopes[scope].script_keys);
    let before_colon =
        source.slice(entry.value_span()).split_once(':').filter(|_| entry.form() == Form::Bare)?.0;
    let mut endings = before_colon
        .rmatch_indices([' ', '\t', ';'])
        .take(WORDS_IN_A_KEY)
        .map(|(gap, _)| trim_blanks(&before_colon[gap + 1..]));
    let key =
        endings.find(|key| keys.get(key).is_some() || same_name(key, "notes") || same_name(key, "waive"))?;
    let problem = Code::Syntax
        .says(format!("{} is read as part of the value before it", quote(key)))
        .at(entry.place(Span::of(key, source.text())));
    Some(problem.help("put a comma before it, or quote the whole value if it belongs there"))
}

/// A problem for each required input that is not given.
pub(super) fn missing_inputs(
    game: &Game,
    block: &Block,
    has: impl Fn(SlotId) -> bool,
) -> impl Iterator<Item = Problem> {
    game.scopes[block.scope].required.iter().map(|&input| &game.definitions[input]).filter_map(move |input| {
        let slot = input.slots(&game.tables).iter().find(|&slot| !has(slot))?;
        let name = game.slot_name(block.scope, slot).replace('_', " ");
        let problem = Code::Missing
            .says(format!("{} is not given, and has no default", quote(&name)))
            .at(block.place(block.head));
        Some(match input.ty {
            Type::Row(table) => problem.suggest("", game.tables.row_names(table)),
            kind => problem.help(format!("add `{name}: …`, with {}", kind.describe(game))),
        })
    })
}

pub(super) fn repeated(entry: Entry, first: Span) -> Problem {
    let problem = Code::Duplicate
        .says(format!("{} is written twice in one block", quote(entry.key())))
        .at(entry.place(entry.key_span()));
    problem.label(entry.place(first), "first here").help("keep one of them")
}

/// Explains a key that is really the end of the value before it, or a key and its value with no colon.
pub(super) fn with_key_advice(problem: Problem, entry: Entry) -> Problem {
    let follows_comma =
        entry.source().text()[..entry.key_span().start as usize].trim_end_matches(' ').ends_with(',');
    match entry.form() {
        Form::Absent if entry.key().starts_with(char::is_numeric) && follows_comma => {
            problem.help("a comma ends a value: write 1000 and 0.5 with no comma")
        }
        Form::Absent if entry.key().contains("+=") || entry.key().contains("-=") => {
            problem.help("a colon comes first, as in `key: += 2`")
        }
        Form::Absent if !entry.has_block() && problem.replacement.is_none() => {
            problem.help("write an entry as `key: value`, and quote a value that holds a comma")
        }
        _ => problem,
    }
}
