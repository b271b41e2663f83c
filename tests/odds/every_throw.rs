//! Holds the odds of small rolls against a list of every throw.

use crate::{is_uncertain, odds, roll, seeded};
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::sample::select;
use statwright::{Comparison, Real};
use std::collections::BTreeMap;

const COMPARISONS: [Comparison; 6] = {
    use Comparison::*;
    [Less, Equal, AtMost, Greater, Unequal, AtLeast]
};

#[derive(Clone, Copy, Debug)]
enum Reading {
    Sum,
    Highest(usize),
    Lowest(usize),
    Successes(i64),
}

#[derive(Clone, Debug)]
struct Pool {
    count: u32,
    /// None for Fudge dice.
    sides: Option<i64>,
    explosion: &'static str,
    reading: Reading,
    multiplier: i64,
}

#[derive(Clone, Debug)]
pub struct Written {
    pools: Vec<Pool>,
    bonus: i64,
}

/// How many throws give each total, out of `all`. Those that explode too often are not listed.
struct Listing {
    throws: BTreeMap<i64, u128>,
    all: u128,
}

impl Pool {
    fn text(&self) -> String {
        let sides = self.sides.map_or("F".to_owned(), |sides| sides.to_string());
        let dice = format!("{}d{sides}{}", self.count, self.explosion);
        let read = match self.reading {
            Reading::Sum => dice,
            Reading::Highest(kept) => format!("{dice}kh{kept}"),
            Reading::Lowest(kept) => format!("{dice}kl{kept}"),
            Reading::Successes(target) => format!("successes({dice}, {target})"),
        };
        format!("{}({read}x{})", if self.multiplier < 0 { '-' } else { '+' }, self.multiplier.abs())
    }

    /// Each way that one die ends, as the dice it leaves and its weight; and the weight of all ways.
    fn endings(&self, bits: u32) -> (Vec<(Vec<i64>, u128)>, u128) {
        let faces = self.sides.map_or(-1..=1, |sides| 1..=sides);
        let sides = faces.clone().count() as u128;
        if self.explosion.is_empty() {
            return (faces.map(|face| (vec![face], 1)).collect(), sides);
        }
        let (top, depth) = (*faces.end(), (1_u128 << (bits / self.count.max(1))).ilog(sides).min(30));
        let mut endings = Vec::new();
        for explosions in 0..depth {
            for last in 1..top {
                let mut dice = vec![top; explosions as usize];
                dice.push(last);
                let dice = if self.explosion == "!!" { vec![dice.iter().sum()] } else { dice };
                endings.push((dice, sides.pow(depth - explosions - 1)));
            }
        }
        (endings, sides.pow(depth))
    }

    fn listing(&self, bits: u32) -> Listing {
        let (endings, all) = self.endings(bits);
        let mut throws = BTreeMap::new();
        for mut choices in 0..endings.len().pow(self.count) {
            let (mut dice, mut weight) = (Vec::<i64>::new(), 1);
            for _ in 0..self.count {
                let ending = &endings[choices % endings.len()];
                dice.extend(&ending.0);
                weight *= ending.1;
                choices /= endings.len();
            }
            dice.sort_unstable();
            let result = match self.reading {
                Reading::Sum => dice.iter().sum(),
                Reading::Highest(kept) => dice.iter().rev().take(kept).sum(),
                Reading::Lowest(kept) => dice.iter().take(kept).sum(),
                Reading::Successes(target) => dice.iter().filter(|&&die| die >= target).count() as i64,
            };
            *throws.entry(result * self.multiplier).or_default() += weight;
        }
        Listing { throws, all: all.pow(self.count) }
    }
}

impl Written {
    pub fn text(&self) -> String {
        self.pools.iter().fold(self.bonus.to_string(), |text, pool| text + &pool.text())
    }

    fn explodes(&self) -> bool {
        self.pools.iter().any(|pool| !pool.explosion.is_empty())
    }

    /// Follows explosions for as long as a pool's throws fit in `bits`.
    fn listing(&self, bits: u32) -> Listing {
        let start = Listing { throws: [(self.bonus, 1)].into(), all: 1 };
        self.pools.iter().fold(start, |sum, pool| sum.joined(&pool.listing(bits), |one, other| one + other))
    }
}

impl Listing {
    fn joined(&self, other: &Self, join: impl Fn(i64, i64) -> i64) -> Self {
        let mut throws = BTreeMap::new();
        for (&total, weight) in &self.throws {
            for (&other_total, other_weight) in &other.throws {
                *throws.entry(join(total, other_total)).or_default() += weight * other_weight;
            }
        }
        Self { throws, all: self.all * other.all }
    }

    fn chance(&self, holds: impl Fn(i64) -> bool) -> BigRational {
        let throws: u128 =
            self.throws.iter().filter(|(total, _)| holds(**total)).map(|(_, weight)| weight).sum();
        BigRational::new(throws.into(), self.all.into())
    }

    fn mean(&self, value: impl Fn(i64) -> BigRational) -> BigRational {
        let share = |weight: u128| BigRational::new(weight.into(), self.all.into());
        self.throws.iter().map(|(&total, &weight)| value(total) * share(weight)).sum()
    }

    /// Checks a chance: exactly, or else within the chance of the throws that are not listed.
    fn assert_chance(&self, found: Real, explodes: bool, holds: impl Fn(i64) -> bool) {
        let (least, against) = (self.chance(&holds), self.chance(|total| !holds(total)));
        if !explodes {
            assert!(found.exact().is_some());
            return assert_eq!(big(found), least);
        }
        let slack = fraction(1, 100_000_000_000_000);
        assert!(&least - &slack <= big(found), "{found:?} is below {least}");
        assert!(big(found) <= fraction(1, 1) - &against + slack, "{found:?} is above 1 - {against}");
        assert!(least == fraction(0, 1) || found != Real::ZERO);
        assert!(against == fraction(0, 1) || found != Real::ONE);
        assert!(found == Real::ZERO || found == Real::ONE || is_uncertain(found));
    }
}

fn fraction(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

fn big(value: Real) -> BigRational {
    match value.exact() {
        Some(number) => fraction(number.terms().0, number.terms().1),
        None => BigRational::from_float(value.to_f64()).unwrap(),
    }
}

fn pools() -> impl Strategy<Value = Pool> {
    let dice = prop_oneof![
        3 => (0..=4_u32, (1..=6_i64).prop_map(Some), Just("")),
        1 => (0..=4_u32, Just(None), Just("")),
        4 => (0..=3_u32, (2..=4_i64).prop_map(Some), select(&["!", "!!"][..])),
    ];
    let reading = prop_oneof![
        Just(Reading::Sum),
        (0..=4_usize).prop_map(Reading::Highest),
        (0..=4_usize).prop_map(Reading::Lowest),
        (-1..=7_i64).prop_map(Reading::Successes),
    ];
    (dice, reading, select(&[1, 1, 1, -1, -1, 2, 10, -10, -3][..])).prop_map(
        |((count, sides, explosion), reading, multiplier)| Pool {
            count,
            sides,
            explosion,
            reading,
            multiplier,
        },
    )
}

pub fn rolls(most_pools: usize) -> impl Strategy<Value = Written> {
    (prop::collection::vec(pools(), 1..=most_pools), select(&[0, 0, 1, -2, 10, -30][..]))
        .prop_map(|(pools, bonus)| Written { pools, bonus })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chances_agree_with_every_throw(written in rolls(3), comparison in select(&COMPARISONS[..])) {
        let (found, listing) = (odds(&written.text()), written.listing(40));
        let stride = listing.throws.len().div_ceil(12);
        for target in listing.throws.keys().step_by(stride).flat_map(|&total| [total, total + 1]) {
            let chance = found.chance(comparison, target.into());
            listing.assert_chance(chance, written.explodes(), |total| comparison.holds(total.cmp(&target)));
        }
        prop_assert!(listing.throws.keys().all(|&total| found.exactly(total.into()) != Real::ZERO));
        let is_odd = |total: i64| total % 2 != 0;
        let chance = found.mean_of(|total| Ok::<_, ()>(i64::from(is_odd(total)).into())).unwrap();
        listing.assert_chance(chance, written.explodes(), is_odd);
        if !written.explodes() {
            let outcomes: Vec<_> = found.outcomes().map(|it| (it.total, big(it.chance))).collect();
            let share = |weight: u128| BigRational::new(weight.into(), listing.all.into());
            let listed: Vec<_> = listing.throws.iter().map(|(&total, &weight)| (total, share(weight))).collect();
            prop_assert_eq!(outcomes, listed);
        }
    }

    #[test]
    fn one_roll_against_another_agrees_with_every_throw(
        one in rolls(2), other in rolls(1), comparison in select(&COMPARISONS[..])
    ) {
        let chance = odds(&one.text()).chance_against(comparison, &odds(&other.text()));
        let differences = one.listing(40).joined(&other.listing(40), |one, other| one - other);
        let explodes = one.explodes() || other.explodes();
        differences.assert_chance(chance, explodes, |difference| comparison.holds(difference.cmp(&0)));
    }

    #[test]
    fn means_agree_with_every_throw(written in rolls(2)) {
        let (found, mean) = (odds(&written.text()), roll(&written.text()).mean().unwrap());
        if written.explodes() {
            // Where the roll's own mean comes from a formula, the two are found independently.
            prop_assert!((found.mean().to_f64() - mean.to_f64()).abs() < 1e-12);
        } else {
            let listing = written.listing(0);
            prop_assert_eq!(big(mean), listing.mean(|total| fraction(total, 1)));
            let thirds = found.mean_of(|total| Real::from(total.max(0)).divided_by(3.into())).unwrap();
            prop_assert_eq!(big(thirds), listing.mean(|total| fraction(total.max(0), 3)));
        }
    }
}
