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
