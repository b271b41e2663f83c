//! The Monster Guide's matchup, `versus --all`, and explaining a matchup.

use crate::support::{Run, Sandbox};
use serde_json::{Value, json};

/// Its Physical Defense is 2, and its Physical DR 1.
const WALL: &str = "creature \"Wall\" { template: Spirit, rank: 1, spend { health: 1, attack: 1, armor: 2, physical dr: 1 } }";

fn attack(entries: &str, arguments: &[&str]) -> [f64; 4] {
    let script =
        format!("use monster-guide\n{WALL}\ncreature \"A\" {{ template: Spirit, rank: 3, {entries} }}");
    let command =
        [&["versus", "--attacker", "A", "--target", "Wall", "--format", "json"], arguments].concat();
    let answer = Sandbox::with(&[("a.creature", &script)]).run(&command).ends_with(0).json();
    ["pool", "hit_chance", "critical_chance", "average_damage"].map(|stat| {
        match &answer["matchup"][0][stat] {
            Value::String(fraction) => crate::real(fraction).to_f64(),
            number => number.as_f64().unwrap(),
        }
    })
}

#[track_caller]
fn assert_near(found: [f64; 4], expected: [f64; 4]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-10),
        "{found:?}"
    );
}

#[test]
fn size_adds_dice_or_damage_as_the_ruling_says() {
    let (hit, critical, damage) = (0.9176457, 0.0753031101, 1.4156876333);
    let flat = ["--ruling", "size damage=flat"];
    assert_near(attack("spend { attack: 9 }", &[]), [7.0, hit, critical, damage]);
    assert_near(attack("spend { attack: 9 }", &flat), [7.0, hit, critical, damage]);
    assert_near(attack("size: Huge, spend { attack: 7 }", &[]), [7.0, hit, critical, damage]);
    // Each die averages a third of a success. A miss gains nothing, and a hit gains 2 and loses 1.
    assert_near(attack("size: Huge, spend { attack: 9 }", &flat), [7.0, hit, critical, 7.0 / 3.0 + hit]);
    // One die has n successes or more with chance 3/10^n, and here the first two do no damage.
    assert_near(attack("size: Small, spend { attack: 1 }", &flat), [1.0, 0.3, 0.00003, 1.0 / 300.0]);
}

const RULES: &str = "
    input level: integer = 1
    input guard: integer
    part blow { input force: integer }
    matchup for each blow in attacker.blow {
      input luck: integer = 0
      stat hit = chance(d10 + blow.force + luck > target.guard)
      stat ratio = 12 / (target.guard - 9)
      stat words = \"{blow}\"
    }";

const CREATURES: &str = "use duel
    creature \"=Imp\" { guard: 5, blow \"Jab\" { force: 0 } }
    creature \"Ogre\" { guard: 6, blow \"Jab\" { force: 0 }, blow \"Club\" { force: 3 } }
    creature \"Twin\" { guard: 5, blow \"Jab\" { force: 0 } }
    creature \"Stone\" { guard: 9, level: 2 }";

fn duel(command: &str, more: &str) -> Run {
    let files = [
        ("rules/duel/game.yaml", "title: Duel"),
        ("rules/duel/a.rules", RULES),
        ("a.creature", &format!("{CREATURES}\n{more}")),
    ];
    Sandbox::with(&files).run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn the_one_that_beats_its_group_comes_first() {
    let answer = duel("versus --all --group-by level --format json", "").ends_with(0).json();
    let row = |name, [wins, losses]: [u8; 2], [as_attacker, as_target]: [&str; 2], against: Value| json!({"name": name, "wins": wins, "losses": losses, "as_attacker": as_attacker, "as_target": as_target, "against": against});
    let creatures = [
        row("Ogre", [2, 0], ["4/5", "2/5"], json!([null, "4/5", "4/5"])),
        row("=Imp", [0, 1], ["9/20", "13/20"], json!(["2/5", null, "1/2"])),
        row("Twin", [0, 1], ["9/20", "13/20"], json!(["2/5", "1/2", null])),
    ];
    assert_eq!(
        answer["groups"][0],
        json!({"game": "duel", "stat": "hit", "group": "level 1", "creatures": creatures})
    );
    assert_eq!(answer["groups"][1]["creatures"][0]["name"], "Stone");
}

#[test]
fn csv_has_a_column_for_each_target() {
    let csv = duel("versus --all --where guard=5 --with luck=5 --format csv", "").ends_with(0).stdout;
    let one = "1.000000000000";
    let expected = format!(
        "game,group,stat,name,wins,losses,as_attacker,as_target,'=Imp,Twin\n\
         duel,,hit,'=Imp,0,0,{one},{one},,{one}\nduel,,hit,Twin,0,0,{one},{one},{one},\n"
    );
    assert_eq!(csv, expected);
    let pair = duel("versus --attacker Twin --target Ogre --format csv", "").ends_with(0).stdout;
    assert_eq!(pair, "blow,hit,ratio,words\nJab,0.400000000000,-4,Jab\n");
}

#[test]
fn what_cannot_be_compared_says_why() {
    duel("versus --all --stat ratio", "").ends_with(2).says("divides by zero").says("against this creature");
    duel("versus --all --stat words", "").ends_with(2).says("is no number");
    duel("versus --all --stat hti", "").ends_with(2).says("did you mean `hit`");
    duel("versus --all", "creature \"Lost\" { gaurd: 1 }").ends_with(2).says("1 unreadable").says("Ogre");
    duel("versus --all --attacker Ogre", "").ends_with(2).says("cannot be used with");
    let crowd: String = (0..2000).map(|n| format!("creature \"C{n}\" {{ guard: 1 }}\n")).collect();
    duel("versus --all", &crowd).ends_with(2).says("error[too-large]");
}

#[test]
fn a_figure_is_explained_down_to_both_scripts() {
    let explain = |rest: &str| duel(&format!("explain --creature Ogre --target Twin {rest}"), "");
    explain("--stat Club.hit --with luck=1")
        .ends_with(0)
        .says("hit of Club = 90%")
        .says("force of Club = 3  (a.creature:3)")
        .says("luck = 1  (--with)")
        .says("guard of Twin = 5  (a.creature:4)");
    explain("--stat hit").ends_with(2).says("as in `Jab.hit`");
    explain("--stat Clbu.hit").ends_with(2).says("did you mean `Club`");
    duel("explain --creature Twin --target Stone --stat ratio", "").ends_with(2).says("divides by zero");
    duel("explain --creature Stone --target Twin --stat hit", "").ends_with(2).says("has no blow");
}
