//! The names in script entries: keys, rows, the words of phrases, formulas, and other creatures.

use super::mention::Setting;
use super::{Finder, Kind, Name};
use crate::creature::{ScriptSet, Written, read_head};
use crate::rulebook::{CREATURE, DefinitionId, Named, ScopeId, ScriptKey, TableId, Type};
use crate::source::{Place, Source, Span, normal_name, trim_blanks};
use crate::syntax::script::{Entry, Form, Piece};
use crate::syntax::{split_outside_brackets, unquote};
use rustc_hash::FxHashSet;

/// The script that some entries stand in. Those of the rules stand in none.
pub(super) struct Within<'w> {
    scripts: &'w ScriptSet,
    own: usize,
    /// The labels in it and in its imports. A part that has one is not named after its row.
    labels: FxHashSet<String>,
}

impl Finder<'_> {
    pub fn in_script(&mut self, scripts: &ScriptSet, own: usize) {
        let mut within = Within { scripts, own, labels: FxHashSet::default() };
        let declared = |script: usize| {
            (0..scripts.scripts[script].len()).map(move |it| scripts.scripts[script].declared(it))
        };
        for declared in scripts.imports[own].iter().copied().chain([own]).flat_map(declared) {
            add_labels(declared.entry, &mut within.labels);
        }
        for declared in declared(own) {
            self.note(Name::creature(declared), declared.place(), Setting::Value);
            declared.parents().for_each(|it| {
                self.note_creature(&it.value(), it.place(it.value_span()), Setting::Value, &within)
            });
            self.in_block(CREATURE, declared.entry.entries(), Some(&within));
        }
    }

    pub(super) fn in_block<'e>(
        &mut self,
        scope: ScopeId,
        entries: impl Iterator<Item = Entry<'e>>,
        within: Option<&Within>,
    ) {
        let game = self.game;
        for entry in entries {
            let key = entry.place(entry.key_span());
            match game.scopes[scope].script_keys.get(entry.key()) {
                Some(ScriptKey::Input(definition)) => {
                    self.note(
                        Name::definition(game, Named { definition, position: None }),
                        key,
                        Setting::Words,
                    );
                    let Some(table) = game.definitions[definition].keys else {
                        self.in_input(definition, entry, within);
                        continue;
                    };
                    for entry in entry.entries() {
                        self.note_row(table, entry.key(), entry.place(entry.key_span()), Setting::Words);
                        self.in_input(definition, entry, within);
                    }
                }
                Some(ScriptKey::Part(kind)) => {
                    self.note(Name::part(game, kind), key, Setting::Words);
                    self.in_part(kind, entry, within);
                }
                None => self.in_remark(scope, entry, within),
            }
        }
    }

    /// A part's phrase and block.
    pub(super) fn in_part(&mut self, kind: ScopeId, entry: Entry, within: Option<&Within>) {
        let is_one_value = self.game.scopes[kind].phrase.len() == 1;
        for given in read_head(self.game, kind, entry).given {
            let (ty, place) = (self.game.definition_at(kind, given.slot).ty, entry.place(given.span));
            self.in_value(ty, place, if is_one_value { Setting::Value } else { Setting::Words }, within);
        }
        self.in_block(kind, entry.entries(), within);
    }

    fn in_remark(&mut self, scope: ScopeId, entry: Entry, within: Option<&Within>) {
        let (game, value) = (self.game, entry.place(entry.value_span()));
        let (word, rest) = entry.key().split_once([' ', '\t', '_', '-']).unwrap_or((entry.key(), ""));
        match (&*normal_name(word), game.scopes[scope].part(rest)) {
            ("expect", _) => {
                for entry in entry.entries() {
                    let Some(stat) = game.scopes[scope].stat(entry.key()) else { continue };
                    let name = Name::definition(game, game.named_at(scope, stat.slot));
                    self.note(name, entry.place(entry.key_span()), Setting::Words);
                    let ty = game.definition_at(scope, stat.slot).ty;
                    self.in_value(ty, entry.place(entry.value_span()), Setting::Value, within);
                }
            }
            ("waive", _) => self.note(Name::top(Kind::Check, &entry.value()), value, Setting::Value),
            ("without", Some(kind)) => {
                let key = entry.place(Span::of(trim_blanks(rest), entry.source().text()));
                self.note(Name::part(game, kind), key, Setting::Words);
                let named = entry.labels().next().map_or(value, |label| label.place(label.value_span()));
                self.in_part_name(kind, &named, within);
            }
            _ => {}
        }
    }

    fn in_input(&mut self, input: DefinitionId, entry: Entry, within: Option<&Within>) {
        let (input, place) = (&self.game.definitions[input], entry.place(entry.value_span()));
        if entry.form() != Form::Formula {
            return self.in_value(input.ty, place, Setting::Value, within);
        }
        self.note_references(&self.game.references_in_entry(input.scope, input.slot, &place));
    }

    fn in_value(&mut self, ty: Type, place: Place, setting: Setting, within: Option<&Within>) {
        match (ty, within) {
            (Type::Row(table), _) => self.note_row(table, &words(&place), place, setting),
            (Type::Rows(table), _) => {
                let inside = place.text().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
                for item in split_outside_brackets(inside.unwrap_or(place.text()), ",") {
                    let item = Place::new(&place.source, Span::of(trim_blanks(item), place.source.text()));
                    self.note_row(table, &words(&item), item, setting);
                }
            }
            (Type::Instance(CREATURE), Some(within)) => {
                self.note_creature(&words(&place), place, setting, within)
            }
            (Type::Instance(kind), _) if kind != CREATURE => self.in_part_name(kind, &place, within),
            _ => {}
        }
    }

    /// A part with no label is named by its phrase.
    fn in_part_name(&mut self, kind: ScopeId, place: &Place, within: Option<&Within>) {
        if within.is_some_and(|within| within.labels.contains(&*normal_name(&words(place)))) {
            return;
        }
        const KEY: &str = "part: ";
        let Ok(piece) = Piece::parse(&Place::whole(&Source::new("", format!("{KEY}{}", place.text()))))
        else {
            return;
        };
        let setting = if self.game.scopes[kind].phrase.len() == 1 { Setting::Value } else { Setting::Words };
        for given in piece.entries().flat_map(|entry| read_head(self.game, kind, entry).given) {
            if let Written::Value(value) = given.value
                && let Some(row) = value.as_row()
            {
                let [start, end] =
                    [given.span.start, given.span.end].map(|at| at + place.span.start - KEY.len() as u32);
                self.note(Name::row(self.game, row), Place::new(&place.source, Span { start, end }), setting);
            }
        }
    }

    pub(super) fn note_row(&mut self, table: TableId, written: &str, place: Place, setting: Setting) {
        if let Some(row) = self.game.tables.find(table, written) {
            self.note(Name::row(self.game, row), place, setting);
        }
    }

    /// A name means a declaration in the same script, or else in an imported one.
    fn note_creature(&mut self, written: &str, place: Place, setting: Setting, within: &Within) {
        let visible = [within.own].into_iter().chain(within.scripts.imports[within.own].iter().copied());
        let mut scripts = visible.map(|script| &within.scripts.scripts[script]);
        if let Some(declared) = scripts.find_map(|script| Some(script.declared(script.find(written).next()?)))
        {
            self.note(Name::creature(declared), place, setting);
        }
    }
}

fn words(place: &Place) -> String {
    if place.text().starts_with(['"', '“', '„']) {
        unquote(place.text()).into()
    } else {
        place.text().into()
    }
}

fn add_labels(outer: Entry, labels: &mut FxHashSet<String>) {
    for entry in outer.entries().filter(|entry| !normal_name(entry.key()).starts_with("without ")) {
        labels.extend(entry.labels().map(|label| normal_name(&label.value()).into_owned()));
        add_labels(entry, labels);
    }
}
