//! A diff in words: its sections, in the order in which a designer needs them.

use super::words::{distance_words, kind_word, problem_line, shift_words, subject_words, words_of};
use crate::analysis::diff::{Case, Diff, Fate, Group, Move, RuleChange, RuleChangeId, RuleKind, Side, Sides};
use crate::eval::Verdict;
use crate::report::fair;
use crate::report::names::{Length, Names};
use crate::report::{Ink, counted, place_words};
use crate::source::Place;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Outline<'d> {
    pub(super) diff: &'d Diff<'d>,
    pub(super) groups: Vec<Group<'d>>,
    /// Only those that have rows.
    pub(super) sections: Vec<Section>,
    length: Length,
    /// The names of rules that changed in more than one game.
    shared_names: FxHashSet<&'d str>,
}

pub(super) struct Section {
    pub title: &'static str,
    pub ink: Ink,
    pub form: Form,
    pub rows: Vec<Row>,
    pub folded: Vec<Row>,
    /// How many rows are in neither list.
    pub omitted: usize,
}

#[derive(Default)]
pub(super) struct Row {
    pub cells: [String; 4],
    /// The last cell, if it is a list of creatures.
    pub names: Option<Names>,
    /// What each of several causes does alone.
    pub shares: String,
}

/// What a section's rows hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A rule, what it said, what it says, and its place.
    Rules,
    /// A creature, a problem, its causes, and its place.
    Creatures,
    /// A creature, what else there is to say of it, nothing, and its place.
    Fates,
    /// Causes, what changed, how, and for whom.
    Moves,
}

impl<'d> Outline<'d> {
    pub fn new(diff: &'d Diff<'d>, length: Length) -> Self {
        let mut games = FxHashMap::default();
        let shared = diff.rules.iter().filter(|rule| {
            rule.kind != RuleKind::Script
                && games.insert(&rule.name, &rule.game).is_some_and(|game| *game != rule.game)
        });
        let shared_names = shared.map(|rule| &*rule.name).collect();
        let mut outline = Self { diff, groups: diff.groups(), sections: Vec::new(), length, shared_names };
        let [changes, idle] = outline.rule_sections();
        let sections = [
            changes,
            outline.fate_section("New creatures", Fate::New),
            outline.fate_section("Removed creatures", Fate::Removed),
            outline.fate_section("Renamed creatures", Fate::Renamed),
            outline.fate_section("Edited creatures", Fate::Edited),
            outline.verdict_section("Now unreadable", Ink::Bad, Verdict::Unreadable),
            outline.verdict_section("Now illegal", Ink::Bad, Verdict::Illegal),
            outline.verdict_section("Now legal", Ink::Good, Verdict::Legal),
            outline.move_section(),
            idle,
            outline.unreadable_section(),
        ];
        outline.sections = sections.into_iter().filter(|section| !section.rows.is_empty()).collect();
        outline
    }

    /// All the rule changes, and those that did nothing.
    fn rule_sections(&self) -> [Section; 2] {
        let rules = self.diff.rule_changes();
        let ids: Vec<RuleChangeId> = (0..rules.len()).map(RuleChangeId::from).collect();
        let own_turn = |(index, &(rule, creatures)): (usize, &(&'d RuleChange, usize))| {
            (&ids[index..index + usize::from(creatures > 0)], rule)
        };
        let idle = rules.iter().filter(|(rule, creatures)| *creatures == 0 && rule.kind != RuleKind::Rename);
        [
            self.section(
                ("Rule changes", Ink::Strong, Form::Rules),
                rules.iter().enumerate().map(own_turn),
                |rule| self.rule_row(rule).into(),
            ),
            self.section(
                ("Changed no stat or problem", Ink::Strong, Form::Rules),
                idle.map(uncaused),
                |(rule, _)| [self.rule_name(rule), String::new(), String::new(), String::new()].into(),
            ),
        ]
    }

    fn fate_section(&self, title: &'static str, fate: Fate) -> Section {
        self.section((title, Ink::Strong, Form::Fates), self.diff.with_fate(fate).map(uncaused), |creature| {
            let name = match (&creature.former_name, fate, creature.verdict) {
                (Some(former), ..) => format!("{former} → {}", creature.name),
                (_, Fate::New, verdict) if verdict != Verdict::Legal => {
                    format!("{}, {}", creature.name, verdict.word())
                }
                _ => creature.name.clone(),
            };
            [name, String::new(), String::new(), creature.place.to_string()].into()
        })
    }

    fn verdict_section(&self, title: &'static str, ink: Ink, verdict: Verdict) -> Section {
        let reasons = self.diff.became(verdict).flat_map(|creature| {
            let reasons = creature.problems.iter().filter(|problem| creature.is_decided_by(problem));
            reasons.map(move |change| (&change.causes[..], (creature, change)))
        });
        self.section((title, ink, Form::Creatures), reasons, |(creature, change)| {
            let problem = problem_line(&change.problem, change.only);
            [creature.creature.name.clone(), problem, self.causes(&change.causes), creature.place.to_string()]
                .into()
        })
    }

    fn move_section(&self) -> Section {
        let moves = self
            .groups
            .iter()
            .flat_map(|group| group.moves.iter().map(|it| (group.causes, (group.causes, it))));
        self.section(("Changes by cause", Ink::Strong, Form::Moves), moves, |(causes, it)| {
            let names = Names::of(&it.cases, self.length, |Case { creature, part, .. }| {
                let name = &creature.creature.name;
                part.map_or_else(|| name.clone(), |part| format!("{name} ({part})"))
            });
            let cells = [self.causes(causes), subject_words(it.subject), shift_words(it), names.to_string()];
            Row { cells, names: Some(names), shares: self.shares(it) }
        })
    }

    fn unreadable_section(&self) -> Section {
        let creatures = self.diff.unreadable.iter().map(uncaused);
        self.section(("Unreadable on both sides", Ink::Bad, Form::Creatures), creatures, |(name, problem)| {
            let place = problem.place().map(Place::to_string).unwrap_or_default();
            [name.clone(), problem_line(problem, Side::New), String::new(), place].into()
        })
    }

    /// Each item comes after its causes. Only those that are kept are put into words.
    fn section<'c, T>(
        &self,
        (title, ink, form): (&'static str, Ink, Form),
        items: impl Iterator<Item = (&'c [RuleChangeId], T)>,
        row: impl Fn(T) -> Row,
    ) -> Section {
        let items: Vec<_> = items.collect();
        let is_shown = fair::shown(items.iter().map(|(causes, _)| *causes));
        let mut section = Section { title, ink, form, rows: Vec::new(), folded: Vec::new(), omitted: 0 };
        for ((_, item), is_shown) in items.into_iter().zip(is_shown) {
            if is_shown || self.length == Length::All {
                section.rows.push(row(item));
            } else if section.folded.len() < self.length.folded() {
                section.folded.push(row(item));
            } else {
                section.omitted += 1;
            }
        }
        section
    }

    fn rule_row(&self, rule: &RuleChange) -> [String; 4] {
        let Sides { old, new } = Sides::each(|side| match &rule.says[side] {
            _ if rule.kind == RuleKind::Rename && side == Side::Old => String::new(),
            says if rule.kind == RuleKind::Rename => format!("renamed to {}", words_of(says)),
            says if rule.only().is_none() => rule.typed[side].clone().unwrap_or_else(|| words_of(says)),
            Some(says) => {
                let verb = if side == Side::New { "added" } else { "removed" };
                let (noun, says) = (kind_word(rule.kind), says.to_string());
                format!("{noun} {verb}{}{says}", if says.is_empty() { "" } else { ": " })
            }
            None => String::new(),
        });
        [self.rule_name(rule), old, new, place_words(&rule.place)]
    }

    fn rule_name(&self, rule: &RuleChange) -> String {
        let is_shared = self.shared_names.contains(&*rule.name);
        if is_shared { format!("{} in {}", rule.name, rule.game) } else { rule.name.clone() }
    }

    pub(super) fn causes(&self, causes: &[RuleChangeId]) -> String {
        let length = if self.length == Length::Short { Length::Short } else { Length::All };
        Names::of(causes, length, |&cause| self.rule_name(&self.diff.rules[cause])).to_string()
    }

    /// `sizes.Large.health +1; rulings.rounding does nothing`
    fn shares(&self, change: &Move) -> String {
        let shares = change.shares.iter().map(|(causes, shift)| {
            format!(
                "{} {}",
                self.causes(causes),
                shift.map_or_else(|| "does nothing".to_owned(), distance_words)
            )
        });
        shares.collect::<Vec<_>>().join("; ")
    }
}

fn uncaused<T>(item: T) -> (&'static [RuleChangeId], T) {
    (&[], item)
}

impl From<[String; 4]> for Row {
    fn from(cells: [String; 4]) -> Self {
        Self { cells, ..Self::default() }
    }
}

impl Section {
    pub fn omission(&self) -> Option<String> {
        (self.omitted > 0).then(|| format!("… and {} more; `--all` shows them", self.omitted))
    }
}

/// `2 rule changes; 30 creatures compared: 4 changed, 1 now illegal`
pub fn summary(diff: &Diff) -> String {
    let now = |verdict| diff.became(verdict).count();
    let counts = [
        (diff.changed.len(), "changed"),
        (now(Verdict::Unreadable), "now unreadable"),
        (now(Verdict::Illegal), "now illegal"),
        (now(Verdict::Legal), "now legal"),
        (diff.unreadable.len(), "unreadable on both sides"),
    ];
    let counts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, words)| format!("{count} {words}"))
        .collect();
    let fates = [
        (Fate::New, "new"),
        (Fate::Removed, "removed"),
        (Fate::Renamed, "renamed"),
        (Fate::Edited, "edited"),
    ];
    let fates = fates.map(|(fate, word)| (diff.with_fate(fate).count(), word));
    let fates: String = fates
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("; {count} {word}"))
        .collect();
    format!(
        "{}; {} compared: {}{fates}",
        counted(diff.rule_changes().len(), "rule change"),
        counted(diff.compared, "creature"),
        if counts.is_empty() { "no stat or problem changed".to_owned() } else { counts.join(", ") }
    )
}
