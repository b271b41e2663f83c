//! Building Creatures against the prices that it prints.

use crate::support::{Sandbox, assert_holds, codes, creature, show};
use serde_json::{Value, json};

/// The book's lists: a realm, harm and characteristic, and its price as a Strike, Shoot and Spell.
const ATTACKS: [(&str, [i64; 3]); 12] = [
    ("Physical Damage (Might)", [0, 1, 2]),
    ("Physical Damage (Knowledge)", [1, 2, 3]),
    ("Physical Damage (Aura)", [2, 3, 4]),
    ("Mental Damage (Knowledge)", [2, 3, 4]),
    ("Mental Damage (Aura)", [3, 4, 5]),
    ("Spiritual Damage (Aura)", [4, 5, 6]),
    ("Physical Virulence (Vigor)", [1, 2, 3]),
    ("Physical Virulence (Mind)", [2, 3, 4]),
    ("Physical Virulence (Soul)", [3, 4, 5]),
    ("Mental Virulence (Mind)", [3, 4, 5]),
    ("Mental Virulence (Soul)", [4, 5, 6]),
    ("Spiritual Virulence (Soul)", [5, 6, 7]),
];
const DELIVERIES: [&str; 3] = ["Strike", "Shoot", "Spell"];

fn one(entries: &str, arguments: &[&str]) -> Value {
    creature(
        &show(&format!("use building-creatures\ncreature \"It\" {{\n{entries}\n}}"), arguments).ends_with(0),
        "It",
    )
}

/// The legal ones among all 324 combinations, with their prices.
fn legal_attacks(arguments: &[&str]) -> Vec<(String, i64)> {
    let characteristics =
        ["Quickness", "Might", "Vigor", "Wits", "Knowledge", "Mind", "Influence", "Aura", "Soul"]
            .map(|name| format!("({name})"));
    let characteristics = characteristics.each_ref().map(String::as_str);
    let components: [&[&str]; 5] = [
        &["Direct", "Indirect"],
        &DELIVERIES,
        &["Physical", "Mental", "Spiritual"],
        &["Damage", "Virulence"],
        &characteristics,
    ];
    let phrases = components.iter().fold(vec![String::new()], |phrases, words| {
        phrases
            .iter()
            .flat_map(|phrase| words.iter().map(move |word| format!("{phrase} {word}").trim().to_owned()))
            .collect()
    });
    assert_eq!(phrases.len(), 324);
    let script: String = phrases
        .iter()
        .map(|phrase| format!("creature \"{phrase}\" {{ attack \"It\": {phrase} }}\n"))
        .collect();
    let shown = show(&format!("use building-creatures\n{script}"), arguments).ends_with(0).json();
    let legal = shown["creatures"].as_array().unwrap().iter().filter(|it| it["legal"] == true);
    let mut priced: Vec<_> = legal
        .map(|it| (it["name"].as_str().unwrap().to_owned(), it["stats"]["dice_total"].as_i64().unwrap()))
        .collect();
    priced.sort();
    priced
}

fn printed_attacks(mode_of: impl Fn(&str) -> &[&str]) -> Vec<(String, i64)> {
    let mut printed = Vec::new();
    for (harm, prices) in ATTACKS {
        for mode in mode_of(harm) {
            printed.extend(
                DELIVERIES
                    .iter()
                    .zip(prices)
                    .map(|(delivery, price)| (format!("{mode} {delivery} {harm}"), price)),
            );
        }
    }
    printed.sort();
    printed
}

#[test]
fn the_36_printed_attacks_have_their_prices_and_no_other_is_legal() {
    let printed = printed_attacks(|harm| if harm.contains("Damage") { &["Direct"] } else { &["Indirect"] });
    assert_eq!(printed.len(), 36);
    assert_eq!(legal_attacks(&[]), printed);
}

#[test]
fn a_ruling_allows_direct_spiritual_virulence_and_nothing_else() {
    let modes = |harm: &str| -> &[&str] {
        match harm {
            "Spiritual Virulence (Soul)" => &["Direct", "Indirect"],
            _ if harm.contains("Damage") => &["Direct"],
            _ => &["Indirect"],
        }
    };
    assert_eq!(
        legal_attacks(&["--ruling", "direct spiritual virulence=allowed"]),
        printed_attacks(|harm| modes(harm))
    );
}

#[test]
fn the_four_misprinted_attacks_keep_their_printed_cost() {
    for (phrase, cost) in
        [("Shoot Physical", 4), ("Strike Spiritual", 5), ("Shoot Spiritual", 6), ("Spell Spiritual", 7)]
    {
        let it = one(&format!("attack \"It\": Direct {phrase} Virulence (Soul)"), &[]);
        assert_eq!(
            (codes(&it, "error"), &it["stats"]["dice_total"]),
            (vec!["wrong-mode".to_owned()], &json!(cost))
        );
    }
}

#[test]
fn the_14_items_have_their_printed_prices() {
    let printed = [
        ("Small Shield", "1/4"),
        ("Medium Shield", "1/2"),
        ("Large Shield", "3/4"),
        ("Extra Large Shield", "1"),
        ("Light Armor", "1/4"),
        ("Medium Armor", "1/2"),
        ("Heavy Armor", "3/4"),
        ("Extra-Heavy Armor", "1"),
        ("Super-Heavy Armor", "1-1/4"),
        ("Tiny Weapon", "1/8"),
        ("Small Weapon", "1/2"),
        ("Medium Weapon", "7/8"),
        ("Large Weapon", "1-3/8"),
        ("Extra-Large Weapon", "1-1/4"),
    ];
    let entries: String = printed
        .iter()
        .map(|(item, price)| format!("equipment: {item} {{ expect {{ cost: {price} }} }}\n"))
        .collect();
    let it = one(&entries, &[]);
    assert_eq!((it["parts"]["equipment"].as_array().unwrap().len(), &it["legal"]), (14, &json!(true)));
    assert_eq!(codes(&it, "warning"), ["second-suit", "too-many-hands"]);
}

#[test]
fn corrected_equipment_is_priced_like_the_rest() {
    let it = one(
        "equipment: Medium Shield\nequipment: Extra-Large Weapon",
        &["--ruling", "misprinted equipment=corrected"],
    );
    assert_holds(
        &json!({"stats": {"dodge": 6, "duck": 2, "strike": 4}, "parts": {"equipment": [{"cost": "1/2"}, {"cost": "7/4"}]}}),
        &it,
        "",
    );
}

#[test]
fn a_change_of_price_reaches_all_but_the_misprints() {
    let it = one(
        "skills { duck: 1 }\nequipment: Large Weapon\nequipment: Medium Shield\nequipment: Heavy Armor",
        &["--ruling", "skill cost=1/2", "--set", "armors.Might.cost=1"],
    );
    assert_holds(
        &json!({"stats": {"dice_total": 6}, "parts": {"equipment": [{"cost": "11/4"}, {"cost": "1/2"}, {"cost": "9/4"}]}}),
        &it,
        "",
    );
}

#[test]
fn each_assumed_price_is_a_ruling() {
    let cases = [
        ("characteristic cost", "characteristics { body: 2 }", 6),
        ("size cost", "sizes { mental: -2 }", -6),
        ("proficiency cost", "proficiency \"Riding\" { level: 2 }", 6),
        ("attunement cost", "attunement \"Fire\" { level: -1 }", -3),
        ("sense cost", "sense \"Heat\", sense \"Echo\", lacks: Sight", 3),
        ("always on cost", "attack \"Spines\": Direct Strike Physical Damage (Might) { always on: yes }", 3),
    ];
    for (ruling, entries, dice) in cases {
        assert_eq!(
            one(entries, &["--ruling", &format!("{ruling}=3")])["stats"]["dice_total"],
            dice,
            "{ruling}"
        );
    }
}

#[test]
fn the_basic_strike_stays_free_when_strikes_do_not() {
    let it =
        one("attack \"Claw\": Direct Strike Physical Damage (Might)", &["--set", "deliveries.Strike.cost=1"]);
    assert_holds(
        &json!([{"name": "Basic Strike", "cost": 0}, {"name": "Claw", "cost": 1}]),
        &it["parts"]["attack"],
        "",
    );
}

#[test]
fn a_sense_is_held_or_lacked_once() {
    for entries in ["lacks: Sight, lacks: sight", "sense \"sight\"", "sense \"Heat\", sense \"heat\""] {
        assert_eq!(codes(&one(entries, &[]), "error"), ["repeated-sense"], "{entries}");
    }
    assert_holds(
        &json!({"legal": true, "stats": {"dice_total": 0}}),
        &one("lacks: Sight, sense \"Sight\"", &[]),
        "",
    );
}

#[test]
fn two_hands_take_a_hand_and_add_only_the_items_own_bonus() {
    let it = one("equipment: Small Weapon { two handed: yes }\nequipment: Small Shield", &[]);
    assert_eq!(
        (&it["stats"]["might_damage"], codes(&it, "warning")),
        (&json!(2), vec!["too-many-hands".to_owned()])
    );
    assert_eq!(
        one(
            "hands: 3\nequipment: Large Weapon { two handed: yes }\nequipment: Small Shield\nequipment: Light Armor",
            &[]
        )["problems"],
        json!([])
    );
}

#[test]
fn the_second_harm_has_the_same_restrictions() {
    let combined = |second: &str| {
        codes(
            &one(
                &format!("attack \"It\": Direct Strike Physical Damage (Might) {{ combined: {second} }}"),
                &[],
            ),
            "error",
        )
    };
    assert_eq!(combined("Mental Virulence (Vigor)"), ["wrong-characteristic"]);
    assert_eq!(combined("Physical Virulence (Vigor) { level: 1 }"), ["level-without-power"]);
}

#[test]
fn negative_armor_still_needs_one_success() {
    let script = "use building-creatures\ncreature \"A\" { without attack \"Basic Strike\", attack \"Spit\": Indirect Shoot Physical Virulence (Vigor) }\ncreature \"B\" { armor { might: -2 } }";
    let run = Sandbox::with(&[("a.creature", script)]).run(&[
        "versus",
        "--attacker",
        "A",
        "--target",
        "B",
        "--format",
        "json",
    ]);
    assert_holds(&json!([{"name": "Spit", "successes_needed": 1}]), &run.json()["attack"], "");
}
