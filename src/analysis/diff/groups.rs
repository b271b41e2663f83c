//! Sorts a diff's changes by cause, and puts equal ones together.

use super::{CreatureChange, Diff, FactChange, PartChange, ProblemChange, RuleChangeId, Side, Sides};
use crate::diagnostic::Severity;
use crate::value::{Figure, Notation, Number};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// All that the same rule changes did.
pub struct Group<'d> {
    pub causes: &'d [RuleChangeId],
    pub moves: Vec<Move<'d>>,
}

/// One thing that changed in the same way for one or more creatures.
pub struct Move<'d> {
    pub subject: Subject<'d>,
    pub shift: Shift<'d>,
    pub shares: Shares<'d>,
    pub cases: Vec<Case<'d>>,
}

/// Where there are several causes, what each does alone, if anything.
pub type Shares<'d> = Vec<(&'d [RuleChangeId], Option<Shift<'d>>)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject<'d> {
    /// The kind of part, if it is a part's, and the stat's key.
    Stat(Option<&'d str>, &'d str),
    /// A kind of part.
    Part(&'d str),
    /// Something that only the stat block shows, by its label.
    Fact(&'d str),
    /// A problem's severity, so that the worst sort first, and its code.
    Problem(Reverse<Severity>, &'d str),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shift<'d> {
    By(Number, Notation),
    /// More or fewer dice of the same sides, and a change to their bonus.
    Dice {
        count: i64,
        sides: u32,
        bonus: i64,
    },
    /// Only this side has it.
    Only(Side),
    Replaced(&'d Sides<Option<Figure>>),
}

#[derive(Clone, Copy)]
pub struct Case<'d> {
    /// The creature's place among those that changed.
    pub position: usize,
    pub creature: &'d CreatureChange<'d>,
    /// The part's label.
    pub part: Option<&'d str>,
    /// Only a stat has any.
    pub figure: Option<&'d Sides<Option<Figure>>>,
}

/// Causes, and what they did.
type Effect<'d> = (&'d [RuleChangeId], Subject<'d>, Shift<'d>, Shares<'d>);

/// Each effect's cases, after how many effects were met before it.
#[derive(Default)]
struct Sorter<'d>(FxHashMap<Effect<'d>, (usize, Vec<Case<'d>>)>);

impl Diff<'_> {
    /// Every change, but for the problems that changed a creature's verdict. In the order of the rule changes.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut sorter = Sorter::default();
        for (position, creature) in self.changed.iter().enumerate() {
            let case = Case { position, creature, part: None, figure: None };
            sorter.add_part(case, &creature.creature);
            if let Some(block) = creature.block.as_ref().filter(|_| creature.creature.is_empty()) {
                for FactChange { section, label, figure } in &block.facts {
                    let (subject, case) = (
                        Subject::Fact(label.as_ref().unwrap_or(section)),
                        Case { figure: Some(figure), ..case },
                    );
                    sorter.add((&block.causes, subject, Shift::of(figure), Vec::new()), case);
                }
            }
            for change in creature.problems.iter().filter(|problem| !creature.is_decided_by(problem)) {
                let subject = Subject::Problem(Reverse(change.problem.severity), &change.problem.code);
                sorter.add((&change.causes, subject, Shift::Only(change.only), Vec::new()), case);
            }
        }
        let mut moves: Vec<_> = sorter.0.into_iter().collect();
        moves.sort_by_key(|&((causes, subject, shift, _), (first_met, _))| {
            (causes, subject, shift.distance(), first_met)
        });
        let mut groups: Vec<Group> = Vec::new();
        for ((causes, subject, shift, shares), (_, cases)) in moves {
            let next = Move { subject, shift, shares, cases };
            match groups.last_mut().filter(|group| group.causes == causes) {
                Some(group) => group.moves.push(next),
                None => groups.push(Group { causes, moves: vec![next] }),
            }
        }
        groups
    }
}

impl CreatureChange<'_> {
    /// Whether the verdict changed, and this problem is a reason.
    pub fn is_decided_by(&self, change: &ProblemChange) -> bool {
        self.verdict.differ() && change.problem.severity >= Severity::Error
    }
}

impl<'d> Sorter<'d> {
    /// `case` names the creature, or the part of it, whose change this is.
    fn add_part(&mut self, case: Case<'d>, change: &'d PartChange<'d>) {
        if let Some((side, causes)) = &change.only {
            return self.add((causes, Subject::Part(change.kind), Shift::Only(*side), Vec::new()), case);
        }
        for stat in &change.stats {
            let subject = Subject::Stat(case.part.map(|_| change.kind), stat.key);
            let shares = stat
                .shares
                .iter()
                .map(|it| (&it.causes[..], it.figure.differ().then(|| Shift::of(&it.figure))));
            self.add(
                (&stat.causes, subject, Shift::of(&stat.figure), shares.collect()),
                Case { figure: Some(&stat.figure), ..case },
            );
        }
        change.parts.iter().for_each(|inner| self.add_part(Case { part: Some(&inner.label), ..case }, inner));
    }

    fn add(&mut self, effect: Effect<'d>, case: Case<'d>) {
        let met = self.0.len();
        self.0.entry(effect).or_insert((met, Vec::new())).1.push(case);
    }
}

impl<'d> Shift<'d> {
    fn of(figure: &'d Sides<Option<Figure>>) -> Self {
        match (&figure.old, &figure.new) {
            (Some(old), Some(new))
                if let Some(((old, before), (new, after))) = old.number().zip(new.number()) =>
            {
                new.minus(old)
                    .to_number()
                    .map_or(Self::Replaced(figure), |distance| Self::By(distance, before.max(after)))
            }
            (Some(Figure::Dice(old)), Some(Figure::Dice(new))) if old.sides == new.sides => Self::Dice {
                count: i64::from(new.count) - i64::from(old.count),
                sides: new.sides,
                bonus: i64::from(new.bonus) - i64::from(old.bonus),
            },
            (None, _) => Self::Only(Side::New),
            (_, None) => Self::Only(Side::Old),
            _ => Self::Replaced(figure),
        }
    }

    /// How far a number moved, or the mean of a roll.
    pub fn distance(self) -> Option<Number> {
        match self {
            Self::By(distance, _) => Some(distance),
            Self::Dice { count, sides, bonus } => {
                Number::fraction(i128::from(count) * (i128::from(sides) + 1) + 2 * i128::from(bonus), 2).ok()
            }
            Self::Replaced(Sides { old: Some(old), new: Some(new) }) => {
                new.measure()?.minus(old.measure()?).ok()
            }
            _ => None,
        }
    }
}
