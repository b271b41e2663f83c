//! `statwright odds`

use crate::support::{Run, Sandbox};
use crate::{number, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};
use statwright::Number;
use std::collections::BTreeMap;

const OGRE: &str = "use srd-5e\ncreature \"<b>Ogre\" { challenge: 1, hit dice: 2, armor class: 11 }";

fn odds(arguments: &[&str]) -> Run {
    Sandbox::with(&[("a.creature", OGRE)]).run(&[&["odds"], arguments].concat())
}

fn json_of(arguments: &[&str]) -> Value {
    odds(&[arguments, &["--format", "json"]].concat()).ends_with(0).json()
}

fn exact(value: &Value) -> Number {
    number(&value.to_string().replace('"', ""))
}

#[test]
fn the_six_large_questions_have_the_answers_of_an_exact_calculator() {
    let questions = [
        ("100d10 >= 560", 0.370595712),
        ("300d6 >= 1080", 0.159387897),
        ("16d10kh8 >= 64", 0.480182188),
        ("100d20kh50 >= 780", 0.421067015),
        ("10d10!!kh5 >= 50", 0.292809802),
        ("successes(21d10, 7) > successes(12d10, 7)", 0.865067069),
    ];
    for (question, answer) in questions {
        let chance = &json_of(&[question])["chance"];
        let found = chance.as_f64().unwrap_or_else(|| statwright::Real::from(exact(chance)).to_f64());
        assert!((found - answer).abs() < 5e-10, "{question}: {found}");
    }
}

#[test]
fn a_condition_and_its_chance_are_one_figure() {
    let run =
        odds(&["2d6+1d4 >= 10", "chance(4d6x10 >= 150)", "1 - chance(2d20kh1+5 >= 15)", "average(4d6kh3)"]);
    let expected = "2d6+1d4 >= 10                50%\n\
                    chance(4d6x10 >= 150)        44.4% (575/1296)\n\
                    1 - chance(2d20kh1+5 >= 15)  20.3% (81/400)\n\
                    average(4d6kh3)              12.24 (15869/1296)\n";
    assert_eq!(run.ends_with(0).stdout, expected);
}

#[test]
fn json_and_csv_list_every_total() {
    let outcomes = json!([
        {"value": 10, "chance": "1/2", "at_least": 1},
        {"value": 20, "chance": "1/2", "at_least": "1/2"},
    ]);
    let expected =
        json!({"format": 1, "formula": "d2 x 10", "roll": "1d2x10", "average": 15, "outcomes": outcomes});
    assert_eq!(json_of(&["d2 x 10"]), expected);
    assert_eq!(json_of(&["d2", "300d6"])["rolls"][1]["outcomes"].as_array().unwrap().len(), 1501);
    let expected = "value,d2 chance,d2 at_least,'+2 chance,'+2 at_least\n\
                    1,0.500000000000,1.000000000000,0.000000000000,1.000000000000\n\
                    2,0.500000000000,0.500000000000,1.000000000000,1.000000000000\n";
    assert_eq!(odds(&["d2", "+2", "--format", "csv"]).stdout, expected);
}

#[test]
fn an_open_end_is_gathered_and_never_certain() {
    odds(&["d2!"]).ends_with(0).says("\n  ≥23   <0.1%     <0.1%");
    odds(&["max(d6! - 1000, 0)"]).ends_with(0).says("≥0");
    odds(&["max(d6! - 1000, 0)", "--format", "json"]).says("\"chance\":0.999999999999");
    assert_eq!(
        json_of(&["max(min(d6!, 1), 0)"])["outcomes"],
        json!([{"value": 1, "chance": 1, "at_least": 1}])
    );
}

#[test]
fn a_formula_reads_a_creature_or_a_game() {
    assert_eq!(json_of(&["hit_roll", "--creature", "<b>Ogre"])["roll"], "2d8");
    assert_eq!(json_of(&["hit_roll", "--creature", "<b>Ogre", "--with", "size=Huge"])["average"], 13);
    assert_eq!(json_of(&["d20 >= armor_class", "--creature", "<b>Ogre"])["chance"], "1/2");
    assert_eq!(
        json_of(&["sizes[Huge].hit_die", "--game", "srd-5e", "--set", "sizes.Huge.hit die=d3"])["average"],
        2
    );
    let page = odds(&["hit_roll", "--creature", "<b>Ogre", "--format", "html"]).ends_with(0).stdout;
    assert!(page.contains("hit_roll of &lt;b&gt;Ogre") && !page.contains("<b>"), "{page}");
}

#[test]
fn every_mistake_is_named() {
    odds(&["4d6 * 10", "hit_roll", "1000000d6", "1 / (d6 - 1)", "\"six\""])
        .ends_with(2)
        .says("write `4d6x10`")
        .says("add `--creature NAME`")
        .says("error[too-large]")
        .says("divides by zero")
        .says("expected a number, and this is text");
    odds(&["hit_roll", "--creature", "Nobody"]).ends_with(2).says("no creature is called `Nobody`");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_formula_agrees_with_listing_every_throw(a in 1..7_i64, b in 1..7_i64, edge in 0..7_i64, shape in 0..3_usize) {
        let formulas = [
            format!("max(d{a} + d{b} - {edge}, 0)"),
            format!("if d{a} > {edge} then d{b} else 0 - 1"),
            format!("min(d{a}, {edge}) * max(d{b}, 2)"),
        ];
        let mut throws = BTreeMap::new();
        for (x, y) in (1..=a).flat_map(|x| (1..=b).map(move |y| (x, y))) {
            let values = [(x + y - edge).max(0), if x > edge { y } else { -1 }, x.min(edge) * y.max(2)];
            *throws.entry(values[shape]).or_insert(0) += 1;
        }
        let share = |count: i64| number(&format!("{count}/{}", a * b));
        let expected: Vec<_> = throws
            .iter()
            .map(|(&value, &count)| [value.into(), share(count), share(throws.range(value..).map(|it| it.1).sum())])
            .collect();
        let answer = json_of(&[&formulas[shape]]);
        let outcomes = answer["outcomes"].as_array().unwrap().iter();
        let found: Vec<_> = outcomes.map(|it| ["value", "chance", "at_least"].map(|key| exact(&it[key]))).collect();
        prop_assert_eq!(found, expected);
        prop_assert_eq!(exact(&answer["average"]), share(throws.iter().map(|(value, count)| value * count).sum()));
    }
}
