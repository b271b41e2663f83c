//! Writes seeded creatures as scripts.

use crate::monsters::{Monster, Random, SIZES, TEMPLATES, TRAITS};

/// For each slot, powers of that rank.
const POWERS: [&[&str]; 6] = [
    &["Flight", "Darkness", "Unnerving Gaze", "Armor Piercing"],
    &[
        "Web",
        "Regeneration",
        "Light { improved: yes }",
        "Natural Armor { bonus { armor: 3, physical dr: 1 } }",
    ],
    &["Fireball", "Invisibility", "Magic Armor { slot: 3, bonus { magical defense: 6 } }"],
    &["Chaos Hammer", "Blade Barrier", "Fireball { improved: yes }"],
    &["Word of Command: Stun", "Firestorm"],
    &["Firestorm { improved: yes }", "Ward { slot: 6 }"],
];
const ATTACKS: [&str; 6] = [
    "Direct Strike Physical Damage (Might)",
    "Direct Shoot Mental Damage (Knowledge) Power { level: 3 }",
    "Direct Spell Spiritual Damage (Aura) C+P { level: 1 }",
    "Indirect Strike Physical Virulence (Vigor) { always on: yes }",
    "Indirect Spell Mental Virulence (Soul)",
    "Direct Strike Physical Damage (Might) { combined: Physical Virulence (Vigor) }",
];
const ITEMS: [&[&str]; 3] = [
    &["Tiny Weapon", "Medium Weapon", "Large Weapon", "Extra-Large Weapon"],
    &["Small Shield", "Medium Shield", "Extra Large Shield"],
    &["Light Armor", "Heavy Armor", "Super-Heavy Armor"],
];

pub fn script(game: &str, creatures: impl Iterator<Item = String>) -> String {
    std::iter::once(format!("use {game}\n\n")).chain(creatures).collect()
}

/// Every trait is written, even one with no points.
pub fn plain(monster: &Monster) -> String {
    with_entries(monster, "")
}

pub fn with_powers(monster: &Monster) -> String {
    let mut random = Random(monster.number as u64);
    let slots = if TEMPLATES[monster.template] == "Outsider" { monster.rank } else { 0 };
    let powers: String =
        POWERS[..slots].iter().map(|powers| format!("  power: {}\n", random.pick(powers))).collect();
    with_entries(monster, &powers)
}

/// Of every ten creatures, the first is written out, and the others descend from it.
pub fn inheriting(monster: &Monster) -> String {
    let entries = ["size: Huge", "base speed: = rank + 1", "inherent { armor: = round_up(rank / 2) }"];
    heir(monster.number, &entries).unwrap_or_else(|| with_powers(monster))
}

/// A creature of Building Creatures, with three attacks and three items.
pub fn built(number: usize) -> String {
    let mut random = Random(number as u64);
    let mut group = |keys: &[&str]| {
        let levels: Vec<String> =
            keys.iter().map(|key| format!("{key}: {}", random.below(6) as i64 - 1)).collect();
        levels.join(", ")
    };
    let mut text = format!(
        "creature \"Monster {number}\" {{\n  characteristics {{ {} }}\n  skills {{ {} }}\n  armor {{ {} }}\n",
        group(&["quickness", "might", "vigor", "wits", "knowledge", "aura"]),
        group(&["strike", "dodge", "spell"]),
        group(&["might", "aura"]),
    );
    text.extend(
        ["Bite", "Claw", "Gaze"].map(|name| format!("  attack \"{name}\": {}\n", random.pick(&ATTACKS))),
    );
    text.extend(ITEMS.map(|items| format!("  equipment: {}\n", random.pick(items))));
    text + "}\n"
}

pub fn built_inheriting(number: usize) -> String {
    let entries = [
        "attack \"Bite\": Direct Shoot Physical Damage (Aura)",
        "skills { duck: = max(wits, 1) }",
        "trait \"Wings\" { price: 3/8, level: 2 }",
    ];
    heir(number, &entries).unwrap_or_else(|| built(number))
}

/// One creature with this many attacks and traits.
pub fn many_parts(count: usize) -> String {
    let part = |number: usize| match number % 2 {
        0 => format!("  attack \"Attack {number}\": {}\n", ATTACKS[number / 2 % ATTACKS.len()]),
        _ => format!("  trait \"Trait {number}\" {{ price: 1/8, level: {} }}\n", number % 5),
    };
    format!("creature \"Monster 0\" {{\n{}}}\n", (0..count).map(part).collect::<String>())
}

fn heir(number: usize, entries: &[&str]) -> Option<String> {
    let place = number % 10;
    (place > 0).then(|| {
        let (parent, entry) = (number - place + place / 2, entries[place % entries.len()]);
        format!("creature \"Monster {number}\" extends \"Monster {parent}\" {{\n  {entry}\n}}\n")
    })
}

fn with_entries(monster: &Monster, entries: &str) -> String {
    let Monster { number, template, rank, size, base_speed, spend } = *monster;
    let spend: Vec<String> =
        TRAITS.iter().zip(spend).map(|(name, points)| format!("{name}: {points}")).collect();
    format!(
        "creature \"Monster {number}\" {{\n  template: {}, rank: {rank}, size: {}, base speed: {base_speed}\n  \
         spend {{ {} }}\n{entries}}}\n",
        TEMPLATES[template],
        SIZES[size],
        spend.join(", ")
    )
}
