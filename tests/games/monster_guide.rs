//! The Monster Guide, written a second time in plain Rust from the book, and compared on random
//! creatures under every option of every ruling.

use crate::support::{Sandbox, assert_holds, codes, creature, show};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TRAITS: [&str; 11] = [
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
const HEALTH: usize = 0;
const VIGOR: usize = 1;
const DODGE: usize = 2;
const ARMOR: usize = 3;
const MAGICAL_DEFENSE: usize = 4;
const PHYSICAL_DR: usize = 5;
const MAGICAL_DR: usize = 6;
const RESISTANCE: usize = 7;
const ATTACK: usize = 8;
const SPEED: usize = 9;
const INITIATIVE: usize = 10;

/// Class, trait points and core maximum, from rank 1 up.
type Ranks = &'static [(&'static str, i64, i64)];
const TEMPLATES: [(&str, Ranks); 3] = [
    (
        "Outsider",
        &[
            ("Servant", 20, 7),
            ("Soldier", 26, 9),
            ("Knight", 33, 12),
            ("Baron", 41, 16),
            ("Lord", 52, 21),
            ("Duke", 87, 27),
        ],
    ),
    (
        "Spirit",
        &[
            ("Small", 16, 6),
            ("Medium", 23, 8),
            ("Large", 33, 10),
            ("Huge", 42, 12),
            ("Greater", 56, 17),
            ("Elder", 77, 26),
        ],
    ),
    (
        "Revenant",
        &[("Zombie", 9, 4), ("Skeleton", 12, 6), ("Ghoul", 18, 8), ("Ghast", 24, 10), ("Wight", 30, 12)],
    ),
];

/// The change to movement, health and damage, and the change to defense.
const SIZES: [(&str, i64, i64); 12] = [
    ("Diminutive", -3, 3),
    ("Tiny", -2, 2),
    ("Small", -1, 1),
    ("Medium", 0, 0),
    ("Large", 1, -1),
    ("Great", 1, -1),
    ("Huge", 2, -2),
    ("Giant", 3, -2),
    ("Enormous", 4, -3),
    ("Gargantuan", 5, -3),
    ("Colossal", 6, -4),
    ("Draconian", 8, -4),
];

const POWERS_BY_RANK: [&str; 5] = [
    "Improved Stats,Flight,Detect Magic,Protect,Dispel Magic,Darkness,Light,Unnerving Gaze,Armor Piercing",
    "Magic Armor,Weapon,Natural Armor,Stench Cloud,Flurry,Backstab,Change Self,Regeneration,Web",
    "Gas Form,Invisibility,Whirlwind,Ward,Fireball",
    "Chaos Hammer,Blade Barrier",
    "Word of Command: Stun,Firestorm",
];

#[derive(Clone, Debug)]
struct Power {
    kind: (&'static str, i64),
    slot: Option<i64>,
    improved: bool,
    bonus: Option<(usize, i64)>,
}

#[derive(Clone, Debug)]
struct Monster {
    template: usize,
    rank: i64,
    size: usize,
    base_speed: i64,
    spend: [i64; 11],
    inherent: [i64; 11],
    powers: Vec<Power>,
}

#[derive(Clone, Copy)]
struct Rulings {
    flat: bool,
    round_up: bool,
    creature_rank: bool,
    in_table: bool,
    slot_points: i64,
}

fn monsters() -> impl Strategy<Value = Monster> {
    let kinds: Vec<_> = POWERS_BY_RANK
        .iter()
        .zip(1..)
        .flat_map(|(names, rank)| names.split(',').map(move |name| (name, rank)))
        .collect();
    assert_eq!(kinds.len(), 26 + 1);
    let special = vec![("Improved Stats", 1), ("Natural Armor", 2), ("Magic Armor", 2)];
    let kind = prop_oneof![3 => prop::sample::select(kinds), 1 => prop::sample::select(special)];
    let bonus = prop::option::weighted(0.2, (ARMOR..=MAGICAL_DR, 1..8_i64));
    let power = (kind, prop::option::weighted(0.4, 1..=6_i64), prop::bool::weighted(0.2), bonus)
        .prop_map(|(kind, slot, improved, bonus)| Power { kind, slot, improved, bonus });
    let points =
        prop::array::uniform11(prop_oneof![60 => 0..3_i64, 8 => 3..14_i64, 1 => 14..36_i64, 1 => Just(-1)]);
    let template = prop_oneof![3 => Just(0), 2 => 1..3_usize];
    (
        template,
        1..=6_i64,
        0..12_usize,
        0..3_i64,
        points,
        prop::array::uniform11(prop_oneof![4 => 0..2_i64, 1 => -12..0_i64]),
        prop::collection::vec(power, 0..3),
    )
        .prop_map(|(template, rank, size, base_speed, spend, inherent, powers)| Monster {
            template,
            rank,
            size,
            base_speed,
            spend,
            inherent,
            powers,
        })
}

impl Power {
    fn lowest_slot(&self) -> i64 {
        self.kind.1 + i64::from(self.improved)
    }

    fn slot(&self) -> i64 {
        self.slot.unwrap_or(self.lowest_slot())
    }

    fn entry(&self) -> String {
        let slot = self.slot.map(|slot| format!("slot: {slot},")).unwrap_or_default();
        let bonus = self
            .bonus
            .map(|(to, points)| format!("bonus {{ {}: {points} }}", TRAITS[to]))
            .unwrap_or_default();
        format!("power: {} {{ {slot} improved: {}, {bonus} }}\n", self.kind.0, self.improved)
    }

    fn answer(&self, rank: i64, rulings: Rulings) -> Value {
        let bonus = (self.slot() + rank + i64::from(rulings.round_up)) / 2 + 2 * i64::from(self.improved);
        let roll = if rulings.flat { format!("7d10+{bonus}") } else { format!("{}d10", 7 + bonus) };
        let is_rolled = !["Improved Stats", "Natural Armor", "Magic Armor"].contains(&self.kind.0);
        let scales = ["Fireball", "Chaos Hammer", "Blade Barrier", "Firestorm"].contains(&self.kind.0);
        let effect_dice = 3 * if rulings.creature_rank { rank } else { self.slot() };
        json!({"name": self.kind.0, "slot": self.slot(), "roll": is_rolled.then_some(roll), "effect_dice": scales.then_some(effect_dice)})
    }
}

impl Monster {
    fn script(&self, name: usize) -> String {
        let group = |points: [i64; 11]| {
            TRAITS.iter().zip(points).map(|(name, points)| format!("{name}: {points},")).collect::<String>()
        };
        format!(
            "creature \"{name}\" {{ template: {}, rank: {}, size: {}, base speed: {}\nspend {{ {} }}\ninherent {{ {} }}\n{} }}\n",
            TEMPLATES[self.template].0,
            self.rank,
            SIZES[self.size].0,
            self.base_speed,
            group(self.spend),
            group(self.inherent),
            self.powers.iter().map(Power::entry).collect::<String>()
        )
    }

    /// Class, budget and core maximum.
    fn tier(&self, rulings: Rulings) -> Option<(&'static str, i64, i64)> {
        let (class, points, core_max) = TEMPLATES[self.template].1.get(self.rank as usize - 1)?;
        let improved: i64 =
            self.powers.iter().filter(|power| power.kind.0 == "Improved Stats").map(Power::slot).sum();
        let added = i64::from(self.rank == 6 && !rulings.in_table);
        Some((class, points + 12 * added + 2 * improved, core_max + 6 * added + improved))
    }

    fn answer(&self, rulings: Rulings) -> Value {
        let bonus = |of: usize| {
            self.powers
                .iter()
                .filter_map(|power| power.bonus)
                .filter(|(to, _)| *to == of)
                .map(|(_, points)| points)
                .sum::<i64>()
        };
        let total = |of: usize| {
            (self.spend[of] + bonus(of)) * if of == VIGOR || of == SPEED { 2 } else { 1 } + self.inherent[of]
        };
        let (_, change, defense) = SIZES[self.size];
        let sized = |value: i64| {
            let value = value.max(0);
            if change >= 0 {
                value + change
            } else if value >= 1 {
                (value + change).max(1)
            } else {
                value
            }
        };
        let floored = |of: usize| total(of).max(0);
        let (dodge, ascendant, tier) =
            ((total(DODGE) + defense.min(0)).max(0), if self.rank == 6 { 3 } else { 0 }, self.tier(rulings));
        json!({
            "stats": {
                "class": tier.map(|it| it.0), "budget": tier.map(|it| it.1), "core_max": tier.map(|it| it.2), "spent": self.spend.iter().sum::<i64>(),
                "health": sized(total(HEALTH)), "vigor": floored(VIGOR), "dodge": dodge, "armor": floored(ARMOR), "size_defense": defense.max(0),
                "physical_defense": dodge + floored(ARMOR) + defense.max(0) + ascendant, "magical_defense": (total(MAGICAL_DEFENSE) + ascendant).max(0),
                "physical_dr": floored(PHYSICAL_DR), "magical_dr": floored(MAGICAL_DR), "magic_resistance": (7 + total(RESISTANCE) + ascendant).max(0),
                "poison_resistance": (7 + total(RESISTANCE)).max(0), "disease_resistance": (7 + total(RESISTANCE)).max(0), "attack": floored(ATTACK),
                "speed": sized(self.base_speed + total(SPEED)), "initiative": floored(INITIATIVE), "reach": change.max(0), "damage_modifier": change,
            },
            "parts": {"power": self.powers.iter().map(|power| power.answer(self.rank, rulings)).collect::<Vec<_>>()},
            "errors": self.errors(rulings),
        })
    }

    fn errors(&self, rulings: Rulings) -> BTreeSet<&'static str> {
        let (spend, rank, tier, has_slots) = (self.spend, self.rank, self.tier(rulings), self.template == 0);
        let within_rank =
            [spend[VIGOR], spend[MAGICAL_DEFENSE], spend[PHYSICAL_DR] + spend[MAGICAL_DR], spend[INITIATIVE]];
        let mut rules = vec![
            ("no-such-rank", tier.is_none()),
            ("over-budget", tier.is_some_and(|it| spend.iter().sum::<i64>() > it.1)),
            ("over-limit", tier.is_some_and(|it| spend[HEALTH].max(spend[ATTACK]) > it.2)),
            (
                "over-limit",
                within_rank.iter().any(|&points| points > rank)
                    || spend[RESISTANCE].max(spend[DODGE] + spend[ARMOR]) > 2 * rank,
            ),
            ("under-minimum", spend[HEALTH].min(spend[ATTACK]) < 1),
            ("negative-points", spend.iter().any(|&points| points < 0)),
        ];
        for (index, power) in self.powers.iter().enumerate() {
            let allowed: &[usize] = match power.kind.0 {
                "Natural Armor" => &[ARMOR, PHYSICAL_DR],
                "Magic Armor" => &[MAGICAL_DEFENSE, MAGICAL_DR],
                _ => &[],
            };
            rules.extend([
                ("no-power-slots", !has_slots),
                ("no-such-slot", has_slots && power.slot() > rank),
                (
                    "slot-taken",
                    has_slots && self.powers[..index].iter().any(|other| other.slot() == power.slot()),
                ),
                ("slot-too-low", power.slot() < power.lowest_slot()),
                ("ascendant-improved-stats", rank == 6 && power.kind.0 == "Improved Stats"),
                (
                    "over-bonus",
                    !allowed.is_empty()
                        && power.bonus.is_some_and(|(_, points)| points > rulings.slot_points * power.slot()),
                ),
                ("wrong-bonus", power.bonus.is_some_and(|(to, _)| !allowed.contains(&to))),
            ]);
        }
        rules.into_iter().filter(|(_, broken)| *broken).map(|(code, _)| code).collect()
    }
}

#[test]
fn random_creatures_agree_with_the_book_under_every_ruling() {
    let (mut runner, strategy, mut errors_met, mut legal) =
        (TestRunner::deterministic(), monsters(), BTreeSet::new(), 0);
    for bits in 0..32 {
        let [flat, round_up, creature_rank, in_table, thrifty] =
            [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
        let rulings =
            Rulings { flat, round_up, creature_rank, in_table, slot_points: if thrifty { 1 } else { 2 } };
        let answers = [
            (flat, "power bonus=flat"),
            (round_up, "power rounding=up"),
            (creature_rank, "effect dice rank=creature"),
            (in_table, "ascendant bonus=in table"),
            (thrifty, "slot bonus points=1"),
        ];
        let arguments: Vec<&str> = answers
            .iter()
            .filter(|(chosen, _)| *chosen)
            .flat_map(|(_, answer)| ["--ruling", answer])
            .collect();
        let monsters: Vec<Monster> =
            (0..100).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
        let script: String =
            monsters.iter().enumerate().map(|(name, monster)| monster.script(name)).collect();
        let mut shown = show(&format!("use monster-guide\n{script}"), &arguments).ends_with(0).json();
        for (index, monster) in monsters.iter().enumerate() {
            let found = &mut shown["creatures"][index];
            found["errors"] = json!(codes(found, "error"));
            assert_holds(
                &monster.answer(rulings),
                found,
                &format!("{arguments:?} {}", monster.script(index)),
            );
            legal += usize::from(found["legal"] == true);
            errors_met.extend(monster.errors(rulings));
        }
    }
    assert_eq!(errors_met.len(), 12);
    assert!(legal > 50, "only {legal} were legal");
}

#[test]
fn a_type_applies_once_its_numbers_are_filled_in() {
    let script = "use monster-guide\ncreature \"Imp\" { template: Outsider, rank: 1, type: Demon, spend { health: 1, attack: 1, speed: 1 }, inherent { armor: 1 } }";
    let filled = ["--set", "types.Demon.base speed=4", "--set", "types.Demon.inherent.armor=2"];
    assert_holds(
        &json!({"speed": 6, "armor": 3, "spent": 3}),
        &creature(&show(script, &filled), "Imp")["stats"],
        "filled",
    );
    let own_speed = [&filled[..], &["--with", "base speed=1"]].concat();
    assert_eq!(creature(&show(script, &own_speed), "Imp")["stats"]["speed"], 3);
}

#[test]
fn a_templates_cell_can_give_it_power_slots() {
    let script = "use monster-guide\ncreature \"Wisp\" { template: Spirit, rank: 2, spend { health: 1, attack: 1 }, power: Light }";
    let wisp = creature(&show(script, &["--set", "templates.Spirit.power slots=yes"]), "Wisp");
    assert_eq!(
        (codes(&wisp, "error").len(), codes(&wisp, "warning")),
        (0, vec!["empty-slot".to_owned(), "unspent-points".to_owned()])
    );
}

#[test]
fn unspent_points_say_where_there_is_room() {
    let script = "use monster-guide\ncreature \"Hand\" { template: Revenant, rank: 1, spend { health: 4, attack: 1, armor: 2, magical dr: 1 } }";
    let help = &creature(&show(script, &[]), "Hand")["problems"][0]["help"];
    assert_eq!(help, "there is room in Vigor, Magical Defense, Resistance, Attack, Speed, Initiative");
}

#[test]
fn an_absurd_rank_or_slot_is_still_only_a_broken_rule() {
    for entries in ["rank: 1000000000000", "rank: -40, power: Flight", "rank: 1, power: Flight { slot: -40 }"]
    {
        let script = format!(
            "use monster-guide\ncreature \"Odd\" {{ template: Outsider, spend {{ health: 1, attack: 1 }}, {entries} }}"
        );
        Sandbox::with(&[("odd.creature", &script)]).run(&["check"]).ends_with(1);
    }
}
