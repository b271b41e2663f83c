//! Questions about a bestiary: which creatures, with which figures, in which order.

mod choice;
mod groups;
mod listing;
mod measures;
mod selection;
mod subject;
mod terms;

pub use choice::{choose, narrow};
pub use listing::Listing;
pub use measures::{Measure, MeasureKind};
pub use selection::{Aspect, Selection};
pub use subject::title;

use crate::creature::Bestiary;
use crate::diagnostic::Problem;
use crate::eval::{Evaluator, NoTrace, Tally, Verdict};
use crate::rulebook::Game;
use crate::source::sort_key;
use crate::value::{Figure, Number};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use subject::{Subject, lazy_evaluator};
use terms::{Purpose, Term};

/// The texts of `--where`, `--columns`, `--sort` and `--group-by`.
pub struct Question<'a> {
    pub filters: &'a [String],
    pub columns: &'a [String],
    pub sort: &'a [String],
    pub group_by: &'a [String],
    pub reverse: bool,
}

/// A question, compiled for each game.
pub struct Query<'g> {
    games: Vec<&'g Game>,
    filters: Vec<Term>,
    columns: Vec<Term>,
    /// How many of the columns the question names. The rest are offered because it names none.
    asked_for: usize,
    /// What the creatures are sorted or grouped by.
    keys: Vec<Term>,
    is_grouped: bool,
    reverse: bool,
}

/// What one creature gives.
pub struct Answer {
    pub verdict: Verdict,
    pub tally: Tally,
    /// Why it could not be read or worked out.
    pub failures: Vec<Problem>,
    /// There is none if it does not match.
    pub row: Option<Row>,
}

pub struct Row {
    pub member: usize,
    /// Its name first.
    cells: Vec<Option<Figure>>,
    pub keys: Vec<Key>,
}

/// A creature's value of something that it is sorted or grouped by.
pub struct Key {
    pub figure: Option<Figure>,
    pub order: SortKey,
}

/// Where a value sorts. Dice sort by their mean, and a table's rows as the table has them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Number(Number),
    Text(String),
    Absent,
}

/// The rows of a question, as they arrive.
pub struct Gathered {
    listing: Listing,
    /// Those of each row in turn.
    keys: Vec<Key>,
}

impl Gathered {
    pub fn add(&mut self, row: Row) {
        self.listing.push(row.cells);
        self.keys.extend(row.keys);
    }

    pub fn len(&self) -> usize {
        self.listing.len()
    }
}

impl<'g> Query<'g> {
    /// A formula must suit one of the games. For the creatures of the others it has no value.
    pub fn new(question: &Question, games: Vec<&'g Game>) -> Result<Self, Vec<Problem>> {
        let mut problems = Vec::new();
        let mut compile = |flag, arguments: &[String], purpose| {
            let terms =
                arguments.iter().flat_map(|argument| Term::parse_all(flag, argument, &games, purpose));
            terms.filter_map(|term| term.map_err(|more| problems.extend(more)).ok()).collect::<Vec<_>>()
        };
        let filters = compile("--where", question.filters, Purpose::Condition);
        let mut columns = compile("--columns", question.columns, Purpose::Column);
        let mut keys = compile("--group-by", question.group_by, Purpose::Column);
        keys.extend(compile("--sort", question.sort, Purpose::Order));
        let is_grouped = !question.group_by.is_empty();
        let mut asked_for = columns.len();
        if is_grouped {
            problems.extend(groups::clashes(&keys));
            problems.extend(columns.iter().filter_map(Term::why_not_a_measure));
        }
        if question.columns.is_empty() {
            if !is_grouped {
                columns.extend(keys.iter().chain(&filters).flat_map(|term| term.ingredients(&games)));
            }
            asked_for = columns.len();
            let is_key = |term: &Term| keys.iter().any(|key| key.heading == term.heading);
            let usual = Term::usual(&games);
            columns.extend(
                usual.filter(|term| !is_grouped || term.why_not_a_measure().is_none() && !is_key(term)),
            );
        }
        let (mut unique, mut essential) = (vec![Term::name(&games)], 1);
        let mut headed = FxHashMap::from_iter([(unique[0].heading.clone(), 0)]);
        for (index, column) in columns.into_iter().enumerate() {
            let first = *headed.entry(column.heading.clone()).or_insert(unique.len());
            match unique.get(first) {
                Some(earlier) => problems.extend(column.clash_with(earlier)),
                None => {
                    essential += usize::from(index < asked_for);
                    unique.push(column);
                }
            }
        }
        let query = Self {
            games,
            filters,
            columns: unique,
            asked_for: essential,
            keys,
            is_grouped,
            reverse: question.reverse,
        };
        if problems.is_empty() { Ok(query) } else { Err(problems) }
    }

    /// The games whose creatures cannot match, because a condition names something that they lack.
    pub fn games_left_out(&self) -> impl Iterator<Item = &'g Game> {
        let is_left_out = |&game: &usize| self.filters.iter().any(|filter| filter.readings[game].is_none());
        (0..self.games.len()).filter(is_left_out).map(|game| self.games[game])
    }

    pub fn ask(&self, bestiary: &Bestiary, member: usize) -> Answer {
        let creature = match bestiary.creature(member) {
            Ok(creature) => creature,
            Err(failures) => {
                let tally = Tally::of(failures.iter().map(|problem| problem.severity));
                return Answer { verdict: Verdict::Unreadable, tally, failures, row: None };
            }
        };
        let evaluator = Evaluator::<NoTrace>::run(&creature);
        let (game, tally) = (self.index_of(creature.game), evaluator.tally());
        let verdict = tally.verdict();
        let mut subject = Subject { bestiary, member, game, verdict, tally, evaluator: Some(evaluator) };
        let row = self.row(&mut subject);
        // A term may have failed too.
        let tally = subject.evaluator.as_ref().map_or(tally, Evaluator::tally);
        let mut failures = match subject.evaluator {
            Some(mut evaluator) if tally.fatal > 0 => evaluator.problems(),
            _ => Vec::new(),
        };
        failures.truncate(tally.fatal);
        Answer { verdict, tally, failures, row }
    }

    /// The sorted rows of those members that match. `verdicts` has one for each member of the bestiary,
    /// so only what the terms read is worked out, and a creature that cannot be read still has its row.
    pub fn select(&self, bestiary: &Bestiary, members: &[usize], verdicts: &[(Verdict, Tally)]) -> Vec<Row> {
        let needs_evaluator =
            self.filters.iter().chain(&self.columns).chain(&self.keys).any(Term::needs_evaluator);
        let row = |&member: &usize| {
            let creature = if needs_evaluator { bestiary.creature(member).ok() } else { None };
            let (game, (verdict, tally)) = (self.index_of(bestiary.game(member)?), verdicts[member]);
            let evaluator = creature.as_ref().map(lazy_evaluator);
            self.row(&mut Subject { bestiary, member, game, verdict, tally, evaluator })
        };
        let mut rows: Vec<Row> = members.par_iter().filter_map(row).collect();
        self.sort(&mut rows, |a, b| self.order(&a.keys, &b.keys));
        rows
    }

    /// The runs of sorted rows whose keys are equal.
    pub fn groups<'r>(&self, rows: &'r [Row]) -> Vec<&'r [Row]> {
        rows.chunk_by(|a, b| self.order(&a.keys, &b.keys).is_eq()).collect()
    }

    pub fn gather(&self) -> Gathered {
        let mut listing =
            Listing::new(self.columns.iter().map(|column| column.heading.clone()).collect(), []);
        listing.essential = self.asked_for;
        Gathered { listing, keys: Vec::new() }
    }

    /// Sorts the rows, and sums them up if they are to be grouped.
    pub fn arrange(&self, Gathered { mut listing, keys }: Gathered) -> Listing {
        let keys_of = |row: u32| &keys[row as usize * self.keys.len()..][..self.keys.len()];
        let order = |a: &u32, b: &u32| self.order(keys_of(*a), keys_of(*b));
        self.sort(&mut listing.order, order);
        if !self.is_grouped {
            return listing;
        }
        let groups = listing.order.chunk_by(|a, b| order(a, b).is_eq());
        groups::sum_up(self, &listing, &groups.map(|rows| (keys_of(rows[0]), rows)).collect::<Vec<_>>())
    }

    fn index_of(&self, game: &Game) -> usize {
        self.games.iter().position(|known| std::ptr::eq(*known, game)).unwrap_or_default()
    }

    /// There is none if the creature does not match.
    fn row<'a>(&'a self, subject: &mut Subject<'a>) -> Option<Row> {
        let matches = self.filters.iter().all(|term| subject.figure(term) == Some(Figure::Flag(true)));
        matches.then(|| Row {
            member: subject.member,
            cells: self.columns.iter().map(|term| subject.figure(term)).collect(),
            keys: self.keys.iter().map(|term| subject.key(term)).collect(),
        })
    }

    /// Equal rows keep their order.
    fn sort<T>(&self, rows: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
        if self.reverse && self.keys.is_empty() {
            rows.reverse();
        }
        rows.sort_by(order);
    }

    /// A creature with no value comes last, whichever way the others go.
    fn order(&self, a: &[Key], b: &[Key]) -> Ordering {
        let mut orders =
            a.iter().zip(b).zip(&self.keys).map(|((Key { order: a, .. }, Key { order: b, .. }), term)| {
                if self.reverse != term.is_descending && ![a, b].contains(&&SortKey::Absent) {
                    b.cmp(a)
                } else {
                    a.cmp(b)
                }
            });
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl SortKey {
    fn of(position: Option<usize>, figure: Option<&Figure>) -> Self {
        match (position, figure) {
            (Some(position), _) => Self::Number((position as i64).into()),
            (_, Some(Figure::Text(text))) => Self::Text(sort_key(text)),
            (_, Some(Figure::Flag(flag))) => Self::Number(i64::from(*flag).into()),
            (_, figure) => figure.and_then(Figure::measure).map_or(Self::Absent, Self::Number),
        }
    }
}
