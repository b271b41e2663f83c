//! Seeded Monster Guide creatures, as plain data.

use serde::{Deserialize, Serialize};

pub const TRAITS: [&str; 11] = [
    "health",
    "vigor",
    "dodge",
    "armor",
    "magical defense",
    "physical dr",
    "magical dr",
    "resistance",
    "attack",
    "speed",
    "initiative",
];
pub const TEMPLATES: [&str; 3] = ["Outsider", "Spirit", "Revenant"];
pub const SIZES: [&str; 12] = [
    "Diminutive",
    "Tiny",
    "Small",
    "Medium",
    "Large",
    "Great",
    "Huge",
    "Giant",
    "Enormous",
    "Gargantuan",
    "Colossal",
    "Draconian",
];
/// Each template's budget and core maximum, rank by rank.
const TIERS: [&[(usize, usize)]; 3] = [
    &[(20, 7), (26, 9), (33, 12), (41, 16), (52, 21), (99, 33)],
    &[(16, 6), (23, 8), (33, 10), (42, 12), (56, 17), (89, 32)],
    &[(9, 4), (12, 6), (18, 8), (24, 10), (30, 12)],
];
const HEALTH: usize = 0;
const ATTACK: usize = 8;
const SPEED: usize = 9;

/// This is also Rhai's input. Its template and size are numbers, so Rhai has no names to look up.
#[derive(Deserialize, Serialize)]
pub struct Monster {
    pub number: usize,
    pub template: usize,
    pub rank: usize,
    pub size: usize,
    pub base_speed: usize,
    /// In the order of `TRAITS`.
    pub spend: [usize; 11],
}

/// SplitMix64, so that a seed gives the same creatures on every system.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Creatures that spend their whole budget within their limits.
pub fn legal(count: usize) -> impl Iterator<Item = Monster> {
    let mut random = Random(1);
    (0..count).map(move |number| Monster::new(number, &mut random))
}

/// The same, but every tenth has one trait changed at random, which often breaks a rule.
pub fn mixed(count: usize) -> impl Iterator<Item = Monster> {
    let mut random = Random(2);
    legal(count).map(move |mut monster| {
        match monster.number % 20 {
            0 => monster.spend[random.below(TRAITS.len())] = random.below(12),
            10 => monster.spend.swap(random.below(TRAITS.len()), random.below(TRAITS.len())),
            _ => {}
        }
        monster
    })
}

/// Each is over its budget and over a limit.
pub fn illegal(count: usize) -> impl Iterator<Item = Monster> {
    legal(count).map(|mut monster| {
        monster.spend[HEALTH] += 40;
        monster
    })
}

impl Monster {
    fn new(number: usize, random: &mut Random) -> Self {
        let template = random.below(TEMPLATES.len());
        let rank = 1 + random.below(TIERS[template].len());
        let (mut left, core_max) = TIERS[template][rank - 1];
        let most =
            [core_max, rank, rank, rank, rank, rank / 2, rank.div_ceil(2), 2 * rank, core_max, 0, rank];
        let mut spend = [0; 11];
        (spend[HEALTH], spend[ATTACK], left) = (1, 1, left - 2);
        for (points, most) in spend.iter_mut().zip(most) {
            let more = random.below((most - *points).min(left) + 1);
            (*points, left) = (*points + more, left - more);
        }
        spend[SPEED] = left;
        Self { number, template, rank, size: random.below(SIZES.len()), base_speed: random.below(7), spend }
    }
}
