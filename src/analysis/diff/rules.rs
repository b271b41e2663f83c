//! Finds what differs between two versions of a game, and marks it so that an evaluation can tell when it reads it.

use super::counterparts::Counterparts;
use super::renamed_rules::respell_rules;
use super::{Causes, RuleChange, RuleChangeId, RuleChanges, RuleKind, Side, Sides};
use crate::analysis::respelling::Respelling;
use crate::eval::Replaceable;
use crate::rulebook::{
    CREATURE, CellId, CheckId, Definition, DefinitionId, Game, RowId, RulingId, ScopeId, SlotId, Stat, Type,
};
use crate::source::{Place, Source, Span, normal_name, same_name, title_case};
use crate::syntax::script::Entry;
use crate::syntax::{gist, one_line};
use crate::value::Figure;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry::Vacant;
use std::hash::Hash;

/// Something in one version of a game that an evaluation can read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Cell(CellId),
    Row(RowId),
    Ruling(RulingId),
    Definition(DefinitionId),
    Slot(ScopeId, SlotId),
    Check(CheckId),
    Part(ScopeId),
}

/// For one side, the changes that touch each thing.
#[derive(Default)]
pub struct Marks {
    pub things: FxHashMap<Mark, Causes>,
    /// The entries of `every creature`.
    pub starts: Vec<(Place, RuleChangeId)>,
    pub touches_rows: bool,
    /// Whether to read an input, a let or a stat can itself be to read a change.
    pub touches_slots: bool,
}

/// The creature, or a kind of part, with its stats matched by name.
pub struct ScopePair<'s> {
    pub key: &'s str,
    pub scope: Sides<Option<ScopeId>>,
    pub stats: Vec<(&'s str, Sides<Option<SlotId>>)>,
    /// The kinds of part that it may hold. One may be its own, so they are found in [`ScopePairs`].
    pub parts: Vec<Sides<Option<ScopeId>>>,
}

pub type ScopePairs<'s> = FxHashMap<Sides<Option<ScopeId>>, ScopePair<'s>>;

pub struct RuleFinder<'c, 's> {
    pub games: Sides<&'s Game>,
    pub changes: &'c mut RuleChanges,
    pub marks: Sides<Marks>,
    /// The names that have changed.
    pub respelling: Respelling,
    pub counterparts: Sides<Counterparts>,
    /// The changes that leave a rule in place, and only give it another value or formula.
    pub replaced: Vec<(RuleChangeId, Sides<Replaceable>)>,
}

/// What one side says about a rule, and where.
pub type Saying<'p> = (Figure, &'p Place);

impl<'c, 's> RuleFinder<'c, 's> {
    pub fn new(games: Sides<&'s Game>, changes: &'c mut RuleChanges) -> Self {
        let (marks, respelling, counterparts, replaced) = Default::default();
        Self { games, changes, marks, respelling, counterparts, replaced }
    }

    /// Notes that two ids are of one thing.
    pub fn relate<I: Copy + Eq + Hash>(
        &mut self,
        ids: Sides<I>,
        map: impl Fn(&mut Counterparts) -> &mut FxHashMap<I, I>,
    ) {
        for side in Side::BOTH {
            map(&mut self.counterparts[side]).insert(ids[side], ids[side.other()]);
        }
    }

    /// Whether two formulas or declarations differ in no more than their layout and the names that have changed.
    pub fn says_the_same(&self, places: Sides<&Place>) -> bool {
        let lines = || places.map(|place| one_line(place.text()));
        !places.map(Place::text).differ() || !places.map(gist).differ() || self.is_same_text(&lines())
    }

    pub fn is_same_text(&self, texts: &Sides<String>) -> bool {
        self.respelling.is_same(&texts.old, &texts.new)
    }

    pub fn compare_all(&mut self) -> ScopePairs<'s> {
        respell_rules(self.games, &mut self.respelling);
        self.compare_tables();
        self.compare_rulings();
        self.compare_starts();
        let games = self.games;
        let matchups = games.map(|game| game.matchup.as_ref().map(|matchup| matchup.scope));
        let (mut pairs, mut queue) = (
            ScopePairs::default(),
            vec![(matchups, "matchup.".to_owned()), (Sides::each(|_| Some(CREATURE)), String::new())],
        );
        while let Some((scope, path)) = queue.pop() {
            if let Vacant(unseen) = pairs.entry(scope) {
                for &part in unseen.insert(self.compare_scope(scope, &path)).parts.iter().rev() {
                    queue.extend(
                        part.present().next().map(|(side, kind)| (part, declared_path(games[side], kind))),
                    );
                }
            }
        }
        pairs
    }

    /// Lists a change.
    pub fn record(&mut self, kind: RuleKind, name: String, sayings: Sides<Option<Saying>>) -> RuleChangeId {
        let latest = sayings.new.as_ref().or(sayings.old.as_ref());
        let place =
            latest.map_or_else(|| Place::whole(&Source::new("the rules", "")), |(_, place)| (*place).clone());
        self.record_at(kind, name, sayings.map(|saying| saying.map(|(says, _)| says)), place)
    }

    /// Lists the rename of something that both sides have, if it is one. `path` stands before its name.
    /// No formula can read such a name, so nothing is marked.
    pub fn record_rename(&mut self, path: &str, names: Sides<&str>, place: &Place) {
        if !same_name(names.old, names.new) {
            let says = names.map(|name| Some(Figure::Text(name.to_owned())));
            self.record_at(RuleKind::Rename, format!("{path}{}", names.old), says, place.clone());
        }
    }

    pub fn record_at(
        &mut self,
        kind: RuleKind,
        name: String,
        says: Sides<Option<Figure>>,
        place: Place,
    ) -> RuleChangeId {
        self.changes.push(RuleChange {
            label: title_case(&name.replace(['.', '-'], " ")),
            table: None,
            name,
            kind,
            game: self.games.new.name().to_owned(),
            says,
            typed: Sides::each(|_| None),
            place,
        })
    }

    pub fn mark<I: Copy>(
        &mut self,
        change: RuleChangeId,
        things: Sides<Option<I>>,
        mark: impl Fn(I) -> Mark,
    ) {
        things.present().for_each(|(side, thing)| self.mark_one(change, side, mark(thing)));
    }

    pub fn mark_one(&mut self, change: RuleChangeId, side: Side, mark: Mark) {
        let marks = &mut self.marks[side];
        marks.touches_rows |= matches!(mark, Mark::Row(_));
        marks.touches_slots |= matches!(mark, Mark::Row(_) | Mark::Definition(_) | Mark::Slot(..));
        marks.things.entry(mark).or_default().push(change);
    }

    fn compare_rulings(&mut self) {
        let games = self.games;
        let ruling = |side: Side, index: RulingId| &games[side].rulings[index];
        for pair in Sides::pair_up(
            |side| games[side].rulings.indices(),
            |side, it| normal_name(&ruling(side, it).name),
        ) {
            if let Some(both) = pair.both() {
                self.relate_rulings(both);
            }
            let answers = Sides::each(|side| games[side].tables.figure(ruling(side, pair[side]?).answer));
            if let Some((side, index)) = pair.present().next().filter(|_| answers.differ()) {
                let sayings =
                    Sides::each(|side| Some((answers[side].clone()?, &ruling(side, pair[side]?).place)));
                let change =
                    self.record(RuleKind::Ruling, format!("rulings.{}", ruling(side, index).name), sayings);
                self.mark(change, pair, Mark::Ruling);
                self.changes[change].label = title_case(&ruling(side, index).name);
                self.replaced.extend(pair.both().map(|both| (change, both.map(Replaceable::Ruling))));
            }
        }
    }

    /// Options in words are the rows of a table of their own.
    fn relate_rulings(&mut self, ids: Sides<RulingId>) {
        let games = self.games;
        self.relate(ids, |it| &mut it.rulings);
        let options =
            |side: Side| if let Type::Row(it) = games[side].rulings[ids[side]].ty { Some(it) } else { None };
        let Some(tables) = Sides::each(options).both() else { return };
        self.relate(tables, |it| &mut it.tables);
        let rows = Sides::pair_up(
            |side| games[side].tables.rows_of(tables[side]).iter().copied(),
            |side, row| normal_name(&games[side].tables.rows[row].name),
        );
        rows.into_iter().filter_map(Sides::both).for_each(|both| self.relate(both, |it| &mut it.rows));
    }

    fn compare_starts(&mut self) {
        let games = self.games;
        let entries = |side: Side| games[side].beginning.iter().flat_map(|piece| piece.entries());
        let name = |entry: Entry| {
            entry
                .labels()
                .fold(format!("every creature.{}", entry.key()), |name, label| name + "." + &label.value())
        };
        let unmatched: Vec<_> = Sides::pair_up(entries, |_, entry| entry_gist(entry, &self.respelling))
            .into_iter()
            .filter_map(Sides::only)
            .collect();
        let of_side = |side| unmatched.iter().filter(move |(own, _)| *own == side).map(|&(_, entry)| entry);
        for pair in Sides::pair_up(of_side, |_, entry| self.respelling.normal(&name(entry)).into_owned()) {
            let places = pair.map_present(|_, entry| entry.place(entry.span()));
            let name = pair.present().next().map(|(_, entry)| name(entry)).unwrap_or_default();
            let change =
                self.record(RuleKind::Start, name, Sides::each(|side| places[side].as_ref().map(written)));
            for side in Side::BOTH {
                self.marks[side].touches_slots = true;
                self.marks[side].starts.extend(places[side].clone().map(|place| (place, change)));
            }
        }
    }

    /// `path` stands before the names of what is in the scope: nothing, or `power.`.
    fn compare_scope(&mut self, scope: Sides<Option<ScopeId>>, path: &str) -> ScopePair<'s> {
        let games = self.games;
        let of = move |side: Side| scope[side].map(|scope| &games[side].scopes[scope]);
        let heads = scope.map_present(|side, scope| part_head(games[side], scope));
        if Sides::each(|side| heads[side].as_deref())
            .both()
            .map_or(heads.differ(), |both| !self.respelling.is_same(both.old, both.new))
        {
            let sayings =
                Sides::each(|side| Some((Figure::Text(heads[side].clone()?), of(side)?.place.as_ref()?)));
            let change = self.record(RuleKind::Part, path.trim_end_matches('.').to_owned(), sayings);
            self.mark(change, scope, Mark::Part);
        }
        let stats = Sides::pair_up(
            |side| of(side).into_iter().flat_map(|it| &it.stats),
            |_, stat| self.respelling.normal(&stat.key),
        );
        if let Some(scope) = scope.both() {
            self.relate(scope, |it| &mut it.scopes);
            self.compare_part_names(scope);
            self.compare_definitions(scope, path);
            stats.iter().for_each(|&stat| self.compare_stat(scope, stat, path));
            self.compare_checks(scope, path);
        }
        let key = |side: Side, scope: ScopeId| &*games[side].scopes[scope].key;
        let key_of =
            |pair: Sides<Option<ScopeId>>| pair.present().next().map_or("", |(side, it)| key(side, it));
        let parts = Sides::pair_up(
            |side| of(side).into_iter().flat_map(|it| it.parts.iter().copied()),
            |side, part| self.respelling.normal(key(side, part)),
        );
        ScopePair {
            key: key_of(scope),
            scope,
            stats: stats
                .into_iter()
                .filter_map(|pair| {
                    Some((&*pair.present().next()?.1.key, pair.map_present(|_, stat| stat.slot)))
                })
                .collect(),
            parts,
        }
    }

    fn compare_part_names(&mut self, ids: Sides<ScopeId>) {
        let games = self.games;
        let part = Sides::each(|side| &games[side].scopes[ids[side]]);
        if let Some((outer, place)) = part.new.parent.zip(part.new.place.as_ref()) {
            self.record_rename(&declared_path(games.new, outer), part.map(|it| &*it.key), place);
        }
    }

    fn compare_definitions(&mut self, scope: Sides<ScopeId>, path: &str) {
        let games = self.games;
        let definition = |side: Side, id: DefinitionId| &games[side].definitions[id];
        let own = |side: Side| {
            games[side].definitions.indices().filter(move |&id| definition(side, id).scope == scope[side])
        };
        // An input may share its name with a stat.
        let identity = |it: &'s Definition| (it.is_input(), self.respelling.normal(&it.name));
        for pair in Sides::pair_up(own, |side, id| identity(definition(side, id))) {
            let definitions = pair.map_present(definition);
            let (Some((_, latest)), both) = (definitions.present().next(), definitions.both()) else {
                continue;
            };
            pair.both().into_iter().for_each(|both| self.relate(both, |it| &mut it.definitions));
            if let Some(both) = both {
                self.record_rename(path, both.map(|it| &*it.name), &latest.place);
            }
            if both.is_some_and(|both| self.says_the_same(both.map(|it| &it.place))) {
                continue;
            }
            // Where only the formula differs, the words before it would be noise.
            let is_formula_only = both.is_some_and(|both| self.is_same_text(&both.map(head_of)));
            let sayings = definitions.map_present(|_, it| {
                written(it.body.as_ref().filter(|_| is_formula_only).map_or(&it.place, |body| &body.place))
            });
            let kind = if latest.is_input() { RuleKind::Input } else { RuleKind::Definition };
            let change = self.record(kind, format!("{path}{}", latest.name), sayings);
            self.mark(change, pair, Mark::Definition);
            // A default that chooses a row to grant parts is read when a script is, before any evaluation.
            let grants = |(side, id): (Side, DefinitionId)| {
                games[side].scopes[scope[side]].grants.iter().any(|it| it.input == id)
            };
            if is_formula_only && !pair.present().any(grants) {
                self.replaced.extend(pair.both().map(|both| (change, both.map(Replaceable::Body))));
            }
        }
    }

    /// House rules can remove one of the stats that are made for each row, and change no definition or row.
    fn compare_stat(&mut self, scope: Sides<ScopeId>, stat: Sides<Option<&Stat>>, path: &str) {
        let Some((side, stat)) = stat.only() else { return };
        let slot = &self.games[side].scopes[scope[side]].slots[stat.slot];
        let mut marks = slot.row.map(Mark::Row).into_iter().chain([Mark::Definition(slot.definition)]);
        let is_sure =
            |causes: &Causes| causes.iter().any(|&cause| !self.changes[cause].kind.is_last_resort());
        if !marks.any(|mark| self.marks[side].things.get(&mark).is_some_and(is_sure)) {
            let mut sayings = Sides::default();
            sayings[side] = Some(written(&self.games[side].definitions[slot.definition].place));
            let change = self.record(RuleKind::Definition, format!("{path}{}", stat.key), sayings);
            self.mark_one(change, side, Mark::Slot(scope[side], stat.slot));
        }
    }

    /// Several checks may share a code, so those that say the same are set aside first.
    fn compare_checks(&mut self, scope: Sides<ScopeId>, path: &str) {
        let games = self.games;
        let check = |side: Side, index: CheckId| &games[side].checks[index];
        let mut left = Sides::each(|side| games[side].scopes[scope[side]].checks.clone());
        let respelt = |place: &Place| self.respelling.normal(&one_line(place.text())).into_owned();
        let keys: [&dyn Fn(&Place) -> String; 3] = [&|place| place.text().to_owned(), &gist, &respelt];
        for key in &keys[..if self.respelling.is_empty() { 2 } else { 3 }] {
            let pairs =
                Sides::pair_up(|side| left[side].clone(), |side, index| key(&check(side, index).place));
            left = Sides::each(|side| {
                pairs.iter().filter(|it| it.both().is_none()).filter_map(|it| it[side]).collect()
            });
        }
        for pair in Sides::pair_up(|side| left[side].clone(), |side, index| &check(side, index).code) {
            let checks = pair.map_present(check);
            let conditions = Sides::each(|side| Some(&checks[side]?.condition.as_ref()?.place));
            let conditions = conditions.both().filter(|&both| !self.says_the_same(both));
            let sayings =
                checks.map_present(|side, it| written(conditions.map_or(&it.place, |both| both[side])));
            let code = checks.present().next().map_or("", |(_, check)| &check.code);
            let change = self.record(RuleKind::Check, format!("{path}{code}"), sayings);
            self.mark(change, pair, Mark::Check);
        }
    }
}

impl RuleKind {
    /// These touch much and seldom matter, so they are causes only where nothing else is.
    pub(super) fn is_last_resort(self) -> bool {
        matches!(self, Self::Wording | Self::Order | Self::Rename)
    }
}

fn written(place: &Place) -> Saying<'_> {
    (Figure::Text(one_line(place.text())), place)
}

/// All of a definition but its formula.
fn head_of(Definition { place, body, .. }: &Definition) -> String {
    let end = body.as_ref().map_or(place.span.end, |body| body.place.span.start);
    let head = one_line(place.source.slice(Span { end, ..place.span }));
    head.trim_start_matches("replace ").to_owned()
}

/// `attack(mode, realm) at most once`
fn part_head(game: &Game, scope: ScopeId) -> String {
    let scope = &game.scopes[scope];
    let phrase: Vec<_> =
        scope.phrase.iter().map(|&input| normal_name(&game.definitions[input].name)).collect();
    let phrase = if phrase.is_empty() { String::new() } else { format!("({})", phrase.join(", ")) };
    let mut words = vec![format!("{}{phrase}", scope.key)];
    if scope.owners != Vec::from_iter(scope.parent) {
        words.push(format!(
            "in {}",
            Vec::from_iter(scope.owners.iter().map(|&owner| &*game.scopes[owner].key)).join(", ")
        ));
    }
    words.extend(scope.once.then(|| "at most once".to_owned()));
    words.extend(scope.stacks.then(|| "stacks".to_owned()));
    for grant in &scope.grants {
        words.push(format!(
            "grant {}.{}",
            game.definitions[grant.input].name, game.tables.tables[grant.table].columns[grant.column].name
        ));
    }
    words.join(" ")
}

/// A kind of part goes by where it is declared, whatever else may hold it.
fn declared_path(game: &Game, kind: ScopeId) -> String {
    game.scopes[kind]
        .parent
        .map_or_else(String::new, |outer| format!("{}{}.", declared_path(game, outer), game.scopes[kind].key))
}

fn entry_gist(entry: Entry, names: &Respelling) -> String {
    let mut inside: Vec<String> =
        entry.labels().chain(entry.entries()).map(|it| entry_gist(it, names)).collect();
    inside.sort();
    format!(
        "{}: {} {{{}}}",
        names.normal(entry.key()),
        names.normal(&one_line(&entry.value())),
        inside.join("\n")
    )
}
