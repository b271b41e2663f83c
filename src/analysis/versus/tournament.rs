//! Every creature against every other, by one stat of the matchup.

use crate::creature::Creature;
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::eval::{BoundMatchup, NoTrace};
use crate::limits;
use crate::rulebook::{Stat, Type};
use crate::threads::Advance;
use crate::value::{Figure, Notation, Real};
use rayon::prelude::*;
use std::cmp::{Ordering, Reverse};

/// Results of odds that differ by less than this may be one number, worked out in two ways.
const ROUNDING: f64 = 1e-13;

/// A matchup, and the stat of it that decides who beats whom.
pub struct Contest<'m> {
    matchup: &'m BoundMatchup<'m, 'm>,
    stat: &'m Stat,
}

pub struct Tournament {
    pub game: String,
    /// The stat's name, in `snake_case`.
    pub stat: String,
    /// What the creatures have in common, such as `level 3`. It is empty if they are not grouped.
    pub group: String,
    /// The one with the most wins first.
    pub entrants: Vec<Entrant>,
}

pub struct Entrant {
    pub name: String,
    /// How many others have a lower figure against it than it has against them.
    pub wins: usize,
    pub losses: usize,
    /// The mean of its figures against the others.
    pub as_attacker: Option<Figure>,
    /// The mean of their figures against it.
    pub as_target: Option<Figure>,
    /// Its figure against each entrant, in their order: that of its best item. It has none against itself.
    pub against: Vec<Option<Figure>>,
}

impl<'m> Contest<'m> {
    /// With no stat named, the first that can be compared decides.
    pub fn new(matchup: &'m BoundMatchup<'m, 'm>, stat: Option<&str>) -> Result<Self, Problem> {
        let (game, scope) = (matchup.game, matchup.rules.scope);
        let can_decide = |stat: &&Stat| {
            matches!(
                game.definition_at(scope, stat.slot).ty.in_formulas(),
                Type::Number | Type::Dice | Type::Flag
            )
        };
        let stat = match stat {
            Some(name) => {
                let stat = game.scopes[scope].stat(name).ok_or_else(|| super::unknown_stat(matchup, name))?;
                if !can_decide(&stat) {
                    return Err(Code::WrongType.says(format!("{} is no number, roll or flag", quote(name))));
                }
                stat
            }
            None => matchup.stats().into_iter().find(can_decide).ok_or_else(|| {
                Code::Missing.says(format!("the matchup of {} has no stat to compare", game.name()))
            })?,
        };
        Ok(Self { matchup, stat })
    }

    /// Refuses groups of these sizes if they have too many pairs in all.
    pub fn check_size(groups: impl Iterator<Item = usize>) -> Result<(), Problem> {
        let pairs: usize = groups.map(|size| size * size.saturating_sub(1)).sum();
        if pairs <= limits::MATCHUPS {
            return Ok(());
        }
        let message = format!("this takes {pairs} matchups, and the limit is {}", limits::MATCHUPS);
        Err(Code::TooLarge.says(message).help("take fewer creatures, or compare them in groups"))
    }

    /// The creatures must be of the matchup's game.
    pub fn run(
        &self,
        creatures: &[Creature],
        group: String,
        advance: Advance,
    ) -> Result<Tournament, Problems> {
        let row = |attacker: &Creature| {
            let figure = |target: &Creature| {
                if std::ptr::eq(attacker, target) { Ok(None) } else { self.best(attacker, target) }
            };
            let row: Result<Vec<_>, Problems> = creatures.iter().map(figure).collect();
            advance(1);
            row
        };
        // Collected whole, so that the failure that is reported does not depend on the threads.
        let rows: Vec<_> = creatures.par_iter().map(row).collect();
        let grid = rows.into_iter().collect::<Result<Vec<_>, _>>()?;
        let standing = |(own, creature): (usize, &Creature)| {
            let (dealt, taken) = (|| grid[own].iter(), || grid.iter().map(|row| &row[own]));
            let count = |order| dealt().zip(taken()).filter(|(a, b)| compare(a, b) == order).count();
            let entrant = Entrant {
                name: creature.own.name.to_string(),
                wins: count(Ordering::Greater),
                losses: count(Ordering::Less),
                as_attacker: mean(dealt()),
                as_target: mean(taken()),
                against: Vec::new(),
            };
            (own, entrant)
        };
        let mut standings: Vec<_> = creatures.par_iter().enumerate().map(standing).collect();
        standings.sort_by_key(|(_, entrant)| (Reverse(entrant.wins), entrant.losses));
        let order: Vec<usize> = standings.iter().map(|(own, _)| *own).collect();
        let mut grid = grid;
        let entrants = standings.into_iter().map(|(own, entrant)| {
            let mut row = std::mem::take(&mut grid[own]);
            Entrant { against: order.iter().map(|&target| row[target].take()).collect(), ..entrant }
        });
        let (game, stat) = (self.matchup.game.name().to_owned(), self.stat.key.clone());
        Ok(Tournament { game, stat, group, entrants: entrants.collect() })
    }

    fn best(&self, attacker: &Creature, target: &Creature) -> Result<Option<Figure>, Problems> {
        let heading = self.matchup.heading(attacker);
        let mut pairing = self.matchup.pair::<NoTrace>(&heading, attacker, target);
        let best = pairing.figures(self.stat).map(Some).max_by(compare).flatten();
        if pairing.evaluator.tally().fatal == 0 {
            return Ok(best);
        }
        let problems = pairing.evaluator.problems().into_iter().filter(Problem::is_fatal);
        Err(Problems(
            problems.map(|problem| problem.label(target.place(), "against this creature")).collect(),
        ))
    }
}

/// A roll counts as its mean, and yes as 1.
pub fn size(figure: &Figure) -> Option<Real> {
    match figure {
        Figure::Flag(flag) => Some(i64::from(*flag).into()),
        _ => figure.number().map(|(real, _)| real).or_else(|| figure.measure().map(Real::from)),
    }
}

/// Any figure is more than none.
fn compare(one: &Option<Figure>, other: &Option<Figure>) -> Ordering {
    let [one, other] = [one, other].map(|figure| figure.as_ref().and_then(size));
    let (Some(one), Some(other)) = (one, other) else { return one.is_some().cmp(&other.is_some()) };
    let is_exact = one.exact().is_some() && other.exact().is_some();
    if !is_exact && (one.to_f64() - other.to_f64()).abs() <= ROUNDING * one.to_f64().abs() {
        return Ordering::Equal;
    }
    one.compare(other)
}

/// The mean of flags is the share of them that are yes.
fn mean<'f>(figures: impl Iterator<Item = &'f Option<Figure>>) -> Option<Figure> {
    let (mut sum, mut count, mut notation) = (Real::ZERO, 0, Notation::Mean);
    for figure in figures.flatten() {
        (sum, count) = (sum.plus(size(figure)?), count + 1);
        if matches!(figure, Figure::Chance(_) | Figure::Flag(_)) {
            notation = Notation::Chance;
        }
    }
    Some(notation.figure(sum.divided_by(Real::from(count)).ok()?))
}
