//! A diff in words: its sections, in the order in which a designer needs them.

use super::words::{kind_word, problem_line, shift_words, subject_words, words_of};
use crate::analysis::diff::{Case, CreatureChange, Diff, Group, RuleChange, RuleChangeId, Side, Sides};
use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::limits;
use crate::report::{Ink, counted, place_words};
use crate::source::Place;
use rustc_hash::{FxHashMap, FxHashSet};

/// A line names this many creatures, and counts the rest.
const NAMES_LISTED: usize = 3;

pub struct Outline<'d> {
    pub(super) diff: &'d Diff<'d>,
    pub(super) groups: Vec<Group<'d>>,
    /// Only those that have rows.
    pub(super) sections: Vec<Section>,
    shows_all: bool,
    /// The names of rules that changed in more than one game.
    shared_names: FxHashSet<&'d str>,
}

pub(super) struct Section {
    pub title: &'static str,
    pub ink: Ink,
    pub form: Form,
    pub rows: Vec<[String; 4]>,
    pub omitted: usize,
}

/// What a section's rows hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A rule, what it said, what it says, and its place.
    Rules,
    /// A creature, a problem, its causes, and its place.
    Creatures,
    /// Causes, what changed, how, and for whom.
    Moves,
}

impl<'d> Outline<'d> {
    /// Unless it `shows_all`, long lists are cut short.
    pub fn new(diff: &'d Diff<'d>, shows_all: bool) -> Self {
        let mut games = FxHashMap::default();
        let shared = diff
            .rules
            .iter()
            .filter(|rule| games.insert(&rule.name, &rule.game).is_some_and(|game| *game != rule.game));
        let shared_names = shared.map(|rule| &*rule.name).collect();
        let mut outline = Self { diff, groups: diff.groups(), sections: Vec::new(), shows_all, shared_names };
        let (rules, this) = (diff.rule_changes(), &outline);
        let now = |verdict| diff.became(verdict).flat_map(|creature| this.verdict_reasons(creature));
        let verdicts = [
            ("Now unreadable", Ink::Bad, Verdict::Unreadable),
            ("Now illegal", Ink::Bad, Verdict::Illegal),
            ("Now legal", Ink::Good, Verdict::Legal),
        ]
        .map(|(title, ink, verdict)| {
            this.section(title, ink, Form::Creatures, now(verdict), |(creature, only, problem, causes)| {
                [
                    creature.creature.name.clone(),
                    problem_line(problem, only),
                    this.causes(causes),
                    creature.place.to_string(),
                ]
            })
        });
        let moves = this.groups.iter().flat_map(|group| group.moves.iter().map(|it| (group.causes, it)));
        let idle = rules.iter().filter(|(_, creatures)| *creatures == 0);
        let changes =
            this.section("Rule changes", Ink::Strong, Form::Rules, &rules, |(rule, _)| this.rule_row(rule));
        let others = [
            this.section("Changes by cause", Ink::Strong, Form::Moves, moves, |(causes, it)| {
                [this.causes(causes), subject_words(it.subject), shift_words(it), this.names(&it.cases)]
            }),
            this.section("Changed no stat or problem", Ink::Strong, Form::Rules, idle, |(rule, _)| {
                [this.rule_name(rule), String::new(), String::new(), String::new()]
            }),
            this.section(
                "Unreadable on both sides",
                Ink::Bad,
                Form::Creatures,
                &diff.unreadable,
                |(name, problem)| {
                    let place = problem.place().map(Place::to_string).unwrap_or_default();
                    [name.clone(), problem_line(problem, Side::New), String::new(), place]
                },
            ),
        ];
        outline.sections =
            [changes].into_iter().chain(verdicts).chain(others).filter(|it| !it.rows.is_empty()).collect();
        outline
    }

    /// Only the items that are shown are put into words.
    fn section<T>(
        &self,
        title: &'static str,
        ink: Ink,
        form: Form,
        items: impl IntoIterator<Item = T>,
        row: impl Fn(T) -> [String; 4],
    ) -> Section {
        let mut items = items.into_iter();
        let rows = items
            .by_ref()
            .take(if self.shows_all { usize::MAX } else { limits::LINES_LISTED })
            .map(row)
            .collect();
        Section { title, ink, form, rows, omitted: items.count() }
    }

    fn verdict_reasons(
        &self,
        creature: &'d CreatureChange<'d>,
    ) -> impl Iterator<Item = (&'d CreatureChange<'d>, Side, &'d Problem, &'d [RuleChangeId])> {
        let reasons = creature.problems.iter().filter(|problem| creature.is_decided_by(problem));
        reasons.map(move |change| (creature, change.only, &change.problem, &change.causes[..]))
    }

    fn rule_row(&self, rule: &RuleChange) -> [String; 4] {
        let Sides { old, new } = Sides::each(|side| match &rule.says[side] {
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

    fn causes(&self, causes: &[RuleChangeId]) -> String {
        self.list(causes, |&cause| self.rule_name(&self.diff.rules[cause]))
    }

    fn names(&self, cases: &[Case]) -> String {
        self.list(cases, |Case { creature, part, .. }| {
            let name = &creature.creature.name;
            part.map_or_else(|| name.clone(), |part| format!("{name} ({part})"))
        })
    }

    fn list<T>(&self, items: &[T], name: impl Fn(&T) -> String) -> String {
        // "And 1 more" is no shorter than the name.
        let shown =
            if self.shows_all || items.len() <= NAMES_LISTED + 1 { items.len() } else { NAMES_LISTED };
        let names = items[..shown].iter().map(name).collect::<Vec<_>>().join(", ");
        if shown == items.len() { names } else { format!("{names} and {} more", items.len() - shown) }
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
    format!(
        "{}; {} compared: {}",
        counted(diff.rule_changes().len(), "rule change"),
        counted(diff.compared, "creature"),
        if counts.is_empty() { "no stat or problem changed".to_owned() } else { counts.join(", ") }
    )
}
