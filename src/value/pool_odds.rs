//! The weights of one pool's results, and what it costs to find them.
//!
//! However often a pool explodes, it ends with one face below the top for each die that it began with.
//! So it is a pool of dice one side smaller, and a count of top faces that does not depend on them.

use super::Real;
use super::keeping::{Run, kept_sums};
use super::pool::{Explosion, Keep, Pool, Reading};
use super::weights::{Sum, Weight, add_scaled, binomial, convolved, with_die};
use num_integer::Integer;

/// The chance at which a run of explosions is cut off.
const NEGLIGIBLE: f64 = 1e-22;
/// The steps that adding a plain die takes for each total.
pub(super) const STEPS_TO_ADD_DIE: f64 = 4.0;

/// Bounds on a calculation, which are known before it starts.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub totals: f64,
    pub steps: f64,
}

impl Pool {
    fn dice(self) -> usize {
        self.count as usize
    }

    fn sides(self) -> usize {
        self.die.sides() as usize
    }

    /// The result that the pool's first weight belongs to.
    pub fn lowest(self) -> i64 {
        match self.reading {
            Reading::Sum => i64::from(self.count) * self.die.lowest_face(),
            Reading::Kept(_, kept) => i64::from(kept.min(self.count)) * self.die.lowest_face(),
            Reading::Successes(_) => 0,
        }
    }

    /// Whether it has no highest result.
    pub fn is_open(self) -> bool {
        match (self.explosion, self.reading) {
            (None, _) => false,
            (Some(_), Reading::Sum) => true,
            (Some(explosion), Reading::Kept(..)) => explosion == Explosion::Compounds,
            (Some(explosion), Reading::Successes(at_least)) => {
                explosion == Explosion::AddsDie && self.die.faces_from(at_least) > 0
            }
        }
    }

    /// The sum of its weights as counts, if it does not explode and that fits.
    pub fn throws(self) -> Option<u64> {
        let faces = match (self.explosion, self.reading) {
            (Some(_), _) => return None,
            (None, Reading::Successes(at_least)) => self.success_share(at_least).1,
            (None, _) => self.sides(),
        };
        (faces as u64).checked_pow(self.count)
    }

    /// The share of faces that succeed, in lowest terms, so that more pools stay exact.
    fn success_share(self, at_least: i64) -> (usize, usize) {
        let hits = self.die.faces_from(at_least) as usize;
        let common = hits.gcd(&self.sides());
        (hits / common, self.sides() / common)
    }

    /// The weights of a pool that does not explode.
    pub fn weights<W: Weight>(self) -> Vec<W> {
        match self.reading {
            Reading::Sum => with_dice(vec![W::ONE], self.dice(), self.sides()),
            Reading::Kept(end, kept) => plain_kept_sums(self.dice(), self.sides(), end, kept as usize),
            Reading::Successes(at_least) => {
                let (hits, faces) = self.success_share(at_least);
                hit_counts(self.dice(), hits, faces)
            }
        }
    }

    /// The chances of any pool.
    pub fn chances(self) -> Vec<f64> {
        let (dice, sides) = (self.dice(), self.sides());
        match (self.explosion, self.reading) {
            (None, _) => self.weights(),
            (Some(_), Reading::Sum) => {
                convolved(&with_dice(vec![1.0], dice, sides - 1), &self.top_faces(0), sides)
            }
            (Some(Explosion::AddsDie), Reading::Successes(at_least)) => match self.die.faces_from(at_least) {
                0 => vec![1.0],
                hits => convolved(&hit_counts(dice, hits as usize - 1, sides - 1), &self.top_faces(0), 1),
            },
            (Some(Explosion::Compounds), Reading::Successes(at_least)) => {
                let hit = self.chance_of_success(at_least);
                binomial(dice, hit.to_f64().floored(), Real::ONE.minus(hit).to_f64(), dice)
            }
            (Some(Explosion::AddsDie), Reading::Kept(end, kept)) => {
                self.kept_of_added_dice(end, kept as usize)
            }
            (Some(Explosion::Compounds), Reading::Kept(end, kept)) => {
                let throws = self.throws_of_compound_die(end, kept as usize);
                kept_sums(&compound_die(sides, throws), dice, end, kept as usize, throws * sides - 1)
            }
        }
    }

    /// How far above its lowest result every possible result is listed, given how many weights it has.
    pub fn listed_in_full(self, weights: usize) -> usize {
        match self.reading {
            Reading::Kept(Keep::Lowest, kept) => (weights - 1) / kept as usize,
            _ => weights - 1,
        }
    }

    pub fn estimate(self) -> Estimate {
        let (dice, sides) = (f64::from(self.count), f64::from(self.die.sides()));
        let top_faces = if self.explosion.is_some() { self.top_faces(0).len() as f64 } else { 0.0 };
        let (end, kept) = match self.reading {
            Reading::Kept(end, kept) => (end, kept),
            Reading::Successes(_) => {
                return Estimate { totals: dice + top_faces + 1.0, steps: dice * (dice + top_faces) };
            }
            Reading::Sum => {
                let plain = dice * (sides - 1.0) + 1.0;
                let steps = plain * (dice * STEPS_TO_ADD_DIE / 2.0 + top_faces);
                return Estimate { totals: plain + top_faces * sides, steps };
            }
        };
        let summed = f64::from(kept).min(dice);
        // For each face: the two rows of weights, and then one pass over the totals for each kept die.
        let steps = |faces: f64, totals: f64, runs: f64| {
            faces * (200.0 + 6.0 * dice * summed + (summed - 1.0) * totals * (STEPS_TO_ADD_DIE + runs))
        };
        let totals = f64::from(kept) * sides;
        let plain_steps = steps(sides, summed * sides / 4.0, 1.0);
        match self.explosion {
            None => Estimate { totals, steps: plain_steps },
            Some(Explosion::AddsDie) => {
                Estimate { totals, steps: plain_steps * (summed + 1.0) + totals * dice }
            }
            Some(Explosion::Compounds) => {
                let throws = self.throws_of_compound_die(end, kept as usize) as f64;
                let faces = throws * sides;
                match end {
                    Keep::Highest => {
                        Estimate { totals: faces, steps: steps(faces / summed, faces / 2.0, throws / 2.0) }
                    }
                    Keep::Lowest => {
                        Estimate { totals: faces * summed, steps: steps(faces, faces * summed / 4.0, throws) }
                    }
                }
            }
        }
    }

    /// The chances that no top face comes up, one does, and so on: to `at_least`, and until they are negligible.
    fn top_faces(self, at_least: usize) -> Vec<f64> {
        let (dice, sides) = (self.dice(), self.sides());
        let rise_after = |count: usize| (dice + count) as f64 / ((count + 1) as f64 * sides as f64);
        // Outwards from the likeliest count, since the chance of none may underflow.
        let likeliest = (dice - 1) / (sides - 1);
        let mut chances = vec![1.0; likeliest + 1];
        for count in (0..likeliest).rev() {
            chances[count] = (chances[count + 1] / rise_after(count)).floored();
        }
        let mut last = 1.0;
        while last > NEGLIGIBLE || chances.len() <= at_least {
            last = (last * rise_after(chances.len() - 1)).floored();
            chances.push(last);
        }
        let sum = Sum::of(&chances).value();
        chances.iter().map(|chance| (chance / sum).floored()).collect()
    }

    fn kept_of_added_dice(self, end: Keep, kept: usize) -> Vec<f64> {
        let (dice, sides) = (self.dice(), self.sides());
        // Top faces are the first to be kept, or the last.
        let most_tops = if end == Keep::Highest { kept } else { kept.saturating_sub(dice) };
        let mut tops = self.top_faces(most_tops);
        tops[most_tops] = Sum::of(&tops[most_tops..]).value();
        let lowest = kept.min(dice);
        let mut sums = vec![0.0; kept * sides - lowest + 1];
        let mut others = Vec::new();
        for (count, &chance) in tops[..=most_tops].iter().enumerate() {
            let other_dice = (kept - count).min(dice);
            if count == 0 || other_dice < dice {
                others = plain_kept_sums(dice, sides - 1, end, other_dice);
            }
            add_scaled(&mut sums[count * sides + other_dice - lowest..], &others, chance);
        }
        sums
    }

    /// How many throws of one compounding die are followed.
    fn throws_of_compound_die(self, end: Keep, kept: usize) -> usize {
        let sides = self.sides() as f64;
        let any_die_goes_on =
            std::iter::successors(Some(f64::from(self.count)), |chance| Some(chance / sides));
        let longest = any_die_goes_on.take_while(|&chance| chance > NEGLIGIBLE).count();
        match end {
            Keep::Lowest => longest,
            // The highest totals are cut off where the die is, so it must reach as far as all kept dice do.
            Keep::Highest => (kept * longest).min(kept + self.top_faces(0).len()),
        }
    }
}

pub(super) fn with_dice<W: Weight>(weights: Vec<W>, dice: usize, sides: usize) -> Vec<W> {
    (0..dice).fold(weights, |weights, _| with_die(&weights, sides, W::share(1, sides)))
}

fn plain_kept_sums<W: Weight>(dice: usize, sides: usize, end: Keep, kept: usize) -> Vec<W> {
    if kept == 0 || kept == dice || sides == 1 {
        return with_dice(vec![W::ONE], kept, sides);
    }
    kept_sums(&[Run { first: 0, length: sides, weight: W::share(1, sides) }], dice, end, kept, usize::MAX)
}

fn hit_counts<W: Weight>(dice: usize, hits: usize, faces: usize) -> Vec<W> {
    binomial(dice, W::share(hits, faces), W::share(faces - hits, faces), dice)
}

fn compound_die(sides: usize, throws: usize) -> Vec<Run<f64>> {
    let mut weight = 1.0;
    let run = |throw| {
        weight = (weight / sides as f64).floored();
        Run { first: throw * sides, length: sides - 1, weight }
    };
    (0..throws).map(run).collect()
}
