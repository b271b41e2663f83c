//! `statwright test --coverage`

use crate::support::Sandbox;

const RULES: &str = r#"table sizes { weight: integer, ages: table { bonus: integer } }
table tricks { cost: integer }
table taxes { rate: integer }
input size: sizes
input age: integer = 1
input learnt: integer for each trick in tricks = 0
let stage = size.ages[age] otherwise error no-such-age "is never {age}"
stat weight = size.weight + stage.bonus + (if size == Large then saddle else collar)
stat cost = sum(t.cost * learnt[t] for each t in tricks) + sum(t.rate for each t in taxes)
error too-dear when cost > 9 "costs {cost}"
warning untrained when cost < 2 "knows no trick"
"#;

fn circus(creatures: &str) -> Sandbox {
    let sizes = "Small: { weight: 1, ages: { 1: { bonus: 0 }, 2: { bonus: 1 } } }\n\
                 Large: { weight: 9, ages: { 1: { bonus: 0 } } }\n";
    let rulings = "collar: { question: How heavy, answer: 1 }\nsaddle: { question: How heavy, answer: 2 }\n";
    let circus = Sandbox::with(&[
        ("rules/circus/game.yaml", "title: Circus\n"),
        ("rules/circus/sizes.yaml", sizes),
        ("rules/circus/tricks.yaml", "Sit: { cost: 1 }\nDance: { cost: 5 }\n"),
        ("rules/circus/taxes.yaml", "Tent: { rate: 1 }\n"),
        ("rules/circus/rulings.yaml", rulings),
        ("rules/circus/circus.rules", RULES),
        ("acts.creature", &format!("use circus\n{creatures}")),
    ]);
    circus.run(&["test", "--accept"]).ends_with(0);
    circus
}

#[test]
fn what_no_creature_exercises_is_listed_with_its_place() {
    let circus = circus("creature \"Dog\" { size: Small, learnt { sit: 1 } }\n");
    let expected = "\
coverage of circus: 4 of 8 rows, 1 of 2 rulings, 0 of 3 checks
Rows that no creature uses
  sizes.Small.ages.2  rules/circus/sizes.yaml:1
  sizes.Large         rules/circus/sizes.yaml:2
  sizes.Large.ages.1  rules/circus/sizes.yaml:2
  tricks.Dance        rules/circus/tricks.yaml:2
Rulings that no creature depends on
  saddle  rules/circus/rulings.yaml:2
Checks that no creature sets off
  no-such-age  rules/circus/circus.rules:7
  too-dear     rules/circus/circus.rules:10
  untrained    rules/circus/circus.rules:11

rules for circus: rules/circus
1 snapshot: 1 unchanged
";
    assert_eq!(circus.run(&["test", "--coverage"]).ends_with(0).text(), expected);
}

#[test]
fn inherited_entries_waivers_and_illegal_creatures_all_count() {
    let circus = circus(
        r#"archetype "Dancer" { learnt { dance: 2 }, waive: too-dear { reason: "The star" } }
        creature "Bear" extends "Dancer" { size: Large }
        creature "Dog" { size: Small, learnt { sit: 1 } }
        creature "Old Dog" { size: Small, age: 2 }
        creature "Ghost Dog" { size: Small, age: 3 }"#,
    );
    let report = circus.run(&["test", "--coverage"]).ends_with(0).stdout;
    assert!(
        report.starts_with("coverage of circus: 8 of 8 rows, 2 of 2 rulings, 3 of 3 checks\n\n"),
        "{report}"
    );
}
