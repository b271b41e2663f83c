//! The game `srd-5e`.

use crate::support::{Run, Sandbox};

const CREDIT: &str = "System Reference Document 5.1";

fn check(entries: &str) -> Run {
    Sandbox::with(&[("a.creature", &format!("use srd-5e\ncreature \"A\" {{ {entries} }}"))]).run(&["check"])
}

#[test]
fn hit_points_are_the_mean_of_the_roll_rounded_down_once() {
    let sizes = [
        ("Tiny", 4, 4),
        ("Small", 6, 7),
        ("Medium", 8, 10),
        ("Large", 10, 13),
        ("Huge", 12, 16),
        ("Gargantuan", 20, 28),
    ];
    for (size, die, points) in sizes {
        let expect = format!("expect {{ hit roll: 3d{die}-3, hit points: {points} }}");
        check(&format!("size: {size}, challenge: 1, hit dice: 3, abilities {{ constitution: 9 }}, {expect}"))
            .ends_with(0);
    }
}

#[test]
fn a_frail_monster_still_has_a_hit_point() {
    check("size: Tiny, challenge: 0, hit dice: 1, abilities { constitution: 3 }, expect { hit points: 1 }")
        .ends_with(0);
}

#[test]
fn challenge_sets_experience_and_proficiency() {
    let steps =
        [("0", 10, 2), ("1/8", 25, 2), ("4", 1100, 2), ("5", 1800, 3), ("9", 5000, 4), ("30", 155_000, 9)];
    for (challenge, xp, bonus) in steps {
        check(&format!(
            "challenge: {challenge}, hit dice: 1, expect {{ xp: {xp}, proficiency bonus: {bonus} }}"
        ))
        .ends_with(0);
    }
    check("challenge: 1/3, hit dice: 1").ends_with(1).says("no-such-challenge");
    check("challenge: 1, hit dice: -1").ends_with(1).says("no-hit-dice");
}

#[test]
fn saves_and_skills_add_proficiency_and_an_expert_twice() {
    let base = "challenge: 5, hit dice: 1, abilities { wisdom: 7, dexterity: 15 }";
    check(&format!(
        "{base}, save: Dexterity {{ expect {{ bonus: 5 }} }}, expect {{ passive perception: 8 }}"
    ))
    .ends_with(0);
    check(&format!("{base}, skill: Perception {{ expert: yes }}, expect {{ passive perception: 14 }}"))
        .ends_with(0);
}

#[test]
fn a_slip_in_a_sheet_is_found_and_nothing_else() {
    let sheet = "name,challenge,hit dice,wisdom,skill,expect passive perception\n\
                 Owl,0,1,12,Perception { expect { bonus: 3 } },13\n\
                 Mole,0,1,12,,13\n";
    let sandbox = Sandbox::with(&[("a.csv", sheet)]);
    sandbox.write("a.creature", sandbox.run(&["import", "a.csv", "--game", "srd-5e"]).stdout);
    sandbox
        .run(&["check"])
        .ends_with(1)
        .says("Mole: passive perception is 11, where 13 is expected")
        .says("; 1 error");
}

#[test]
fn the_credit_goes_wherever_the_game_does() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", ".", "--game", "srd-5e", "--overlay", "ours"]).ends_with(0);
    sandbox.run(&["book", "ours"]).ends_with(0).says(CREDIT);
    for format in ["markdown", "html", "homebrewery", "obsidian"] {
        assert!(sandbox.run(&["show", "--format", format]).ends_with(0).stdout.contains(CREDIT), "{format}");
    }
}

#[test]
fn an_attack_adds_its_ability_unless_its_damage_has_a_flat_amount() {
    let attacks = [
        ("damage: 2d6+1d4", "to hit: 6, damage roll: 2d6+1d4+3"),
        ("damage: 1d8, kind: Ranged", "to hit: 2, damage roll: 1d8-1"),
        ("damage: 1d8, kind: Ranged Spell, ability: Strength", "to hit: 6, damage roll: 1d8"),
        ("damage: 2d6+5, to hit: 9", "to hit: 9, damage roll: 2d6+5"),
        ("damage: 1", "damage roll: 1"),
        ("damage: 1d6, damage bonus: 0", "damage roll: 1d6"),
        ("description: Grapples", "to hit: 6"),
    ];
    for (attack, expected) in attacks {
        let base = "challenge: 5, hit dice: 1, abilities { strength: 16, dexterity: 8 }";
        check(&format!("{base}, attack \"Hit\" {{ {attack}, expect {{ {expected} }} }}")).ends_with(0);
    }
}

/// The average damage, hit chance and critical chance of an attack at +5.
fn odds(attack: &str, target: &str, inputs: &[&str]) -> [String; 3] {
    let script = format!(
        "use srd-5e\narchetype \"M\" {{ challenge: 1, hit dice: 1 }}\n\
         creature \"A\" extends \"M\" {{ attack \"Hit\" {{ to hit: 5, {attack} }} }}\n\
         creature \"B\" extends \"M\" {{ {target} }}"
    );
    let mut arguments = vec!["versus", "--attacker", "A", "--target", "B", "--format", "json"];
    arguments.extend(inputs.iter().flat_map(|input| ["--with", input]));
    let result = Sandbox::with(&[("a.creature", &script)]).run(&arguments).ends_with(0).json();
    ["average_damage", "hit_chance", "critical_chance"]
        .map(|stat| result["attack"][0][stat].to_string().replace('"', ""))
}

#[test]
fn a_natural_1_misses_and_a_natural_20_rolls_the_dice_twice() {
    // Half of the throws do 12-1/2, and one in twenty does 22.
    assert_eq!(odds("damage: 2d6+1d4+3", "armor class: 15", &[]), ["147/20", "11/20", "1/20"]);
    assert_eq!(odds("damage: 1", "armor class: 2", &[]), ["19/20", "19/20", "1/20"]);
    assert_eq!(odds("damage: 1d6", "armor class: 30", &[]), ["7/20", "1/20", "1/20"]);
    assert_eq!(odds("reach: 5", "abilities { dexterity: 14 }", &[]), ["0", "7/10", "1/20"]);
}

#[test]
fn advantage_and_disadvantage_cancel() {
    let with = |inputs: &[&str]| odds("damage: 1", "armor class: 15", inputs);
    assert_eq!(with(&["advantage=yes"]), ["319/400", "319/400", "39/400"]);
    assert_eq!(with(&["disadvantage=yes"]), ["121/400", "121/400", "1/400"]);
    assert_eq!(with(&["advantage=yes", "disadvantage=yes"]), with(&[]));
}

#[test]
fn each_type_of_damage_meets_its_own_defense() {
    let attack = "damage: 5, type: Cold, plus: Fire { damage: 15 }";
    let damage = |defenses: &str| odds(attack, &format!("armor class: 30, {defenses}"), &[])[0].clone();
    assert_eq!(damage("immunity: Acid"), "1");
    assert_eq!(damage("immunity: Fire"), "1/4");
    assert_eq!(damage("resistance: Cold"), "17/20");
    assert_eq!(damage("resistance: Cold, vulnerability: Cold"), "19/20");
    // A critical hit of 2d4-7 does 1 in one throw of sixteen, and never heals.
    assert_eq!(odds("damage: 1d4-7", "armor class: 30, immunity: Fire", &[])[0], "1/320");
}
