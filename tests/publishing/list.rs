//! `list`

use crate::support::{Run, Sandbox};
use serde_json::json;

const MONSTERS: &str = r#"use monster-guide
creature "Spider" { template: Outsider, rank: 3, size: Huge, spend { health: 9, attack: 1 }, power: Web }
creature "Imp" { template: Outsider, rank: 1, size: Small, spend { health: 7, attack: 7, speed: 6 }, power: Flight }
creature "Ghoul" { template: Revenant, rank: 3, spend { health: 4, attack: 1 } }
creature "Titan" { template: Revenant, rank: 3, size: Large, spend { health: 39, attack: 1 } }
creature "Wisp" { template: Spirit, rank: 1, size: Tiny, type: Angel, spend { health: 3, attack: 1 } }
"#;

fn list(script: &str, arguments: &[&str]) -> Run {
    Sandbox::with(&[("a.creature", script)]).run(&[&["list"], arguments].concat())
}

fn names(arguments: &[&str]) -> String {
    let csv =
        list(MONSTERS, &[arguments, &["--columns", "name", "--format", "csv"]].concat()).ends_with(0).stdout;
    csv.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_question_is_one_line() {
    assert_eq!(names(&["--where", "Web in power"]), "Spider");
    assert_eq!(names(&["--where", "spent < budget"]), "Spider Ghoul Wisp");
    assert_eq!(names(&["--where", "rank = 3", "--sort", "health"]), "Ghoul Spider Titan");
    assert_eq!(names(&["--where", "rank = 3", "--where", "size > Medium"]), "Spider Titan");
    assert_eq!(names(&["--where", "not legal"]), "Titan Wisp");
}

#[test]
fn rows_sort_as_their_table_does_and_blanks_come_last() {
    assert_eq!(names(&["--sort", "size"]), "Wisp Imp Ghoul Titan Spider");
    assert_eq!(names(&["--sort", "rank,-health"]), "Imp Wisp Titan Spider Ghoul");
    assert_eq!(names(&["--sort", "name", "--reverse"]), "Wisp Titan Spider Imp Ghoul");
    assert_eq!(names(&["--sort", "type", "--reverse"]), "Wisp Spider Imp Ghoul Titan");
}

#[test]
fn columns_are_names_in_any_spelling_or_formulas() {
    let columns = "Damage Modifier,spend.health,power,type,max(health, 7) as floor,health / 4";
    let arguments = ["--creature", "Imp", "--columns", columns];
    assert_eq!(
        list(MONSTERS, &arguments).ends_with(0).stdout,
        "Name  Damage Modifier  spend.health  Power   Type  Floor  health / 4\n\
         Imp                -1             7  Flight  –         7       1-1/2\n"
    );
    assert_eq!(
        list(MONSTERS, &[&arguments[..], &["--format", "json"]].concat()).json()["rows"],
        json!([{"name": "Imp", "damage_modifier": -1, "spend.health": 7, "power": "Flight", "floor": 7, "health / 4": "3/2"}])
    );
}

#[test]
fn a_subtraction_is_never_taken_for_a_name() {
    let rules = "stat top = 5\nstat speed = 2\nstat top_speed = 9\n";
    let files =
        [("rules/g/game.yaml", ""), ("rules/g/g.rules", rules), ("a.creature", "use g\ncreature \"A\" {}")];
    let run = Sandbox::with(&files).run(&["list", "--columns", "top - speed,top speed", "--format", "csv"]);
    assert_eq!(run.stdout, "name,top - speed,top_speed\nA,3,9\n");
}

#[test]
fn without_columns_programs_get_every_stat_and_text_fits_the_page() {
    let row = &list(MONSTERS, &["--format", "json"]).json()["rows"][0];
    assert_eq!([&row["health"], &row["magic_resistance"], &row["rank"]], [11, 7, 3]);
    let text = list(MONSTERS, &["--sort", "core_max"]).says("more columns would not fit").stdout;
    assert!(
        text.starts_with("Name    Core Max  Template") && text.lines().all(|line| line.len() <= 80),
        "{text}"
    );
}

#[test]
fn groups_show_their_outliers() {
    assert_eq!(
        list(MONSTERS, &["--group-by", "rank", "--columns", "health", "--format", "csv"]).ends_with(0).stdout,
        "rank,column,count,least,median,most,has_least,has_most\n\
         1,health,2,1,3.5,6,Wisp,Imp\n\
         3,health,3,4,11,40,Ghoul,Titan\n"
    );
    list(MONSTERS, &["--group-by", "rank", "--columns", "class"])
        .ends_with(2)
        .says("`class` is not a number");
}

#[test]
fn a_spreadsheet_reads_numbers_as_numbers_and_text_as_text() {
    let script = "use building-creatures\ncreature \"=1+1\" { type: \"@a, \\\"b\\\"\", characteristics { might: -2 } }";
    let run = list(script, &["--columns", "type,might,might / 8,might / 3,-might / 40", "--format", "csv"]);
    assert_eq!(
        run.stdout,
        "name,type,might,might / 8,might / 3,'-might / 40\n'=1+1,\"'@a, \"\"b\"\"\",-2,-0.25,-0 2/3,0.05\n"
    );
}

#[test]
fn a_mistaken_formula_is_an_error_with_its_place() {
    list(MONSTERS, &["--columns", "rank,helth"])
        .ends_with(2)
        .says("--columns:1:6")
        .says("did you mean `health`?");
    list(MONSTERS, &["--columns", "rank as x,health as x"]).ends_with(2).says("two columns are called `x`");
    list(MONSTERS, &["--where", "health"]).ends_with(2).says("expected yes or no");
    assert_eq!(list(MONSTERS, &["--sort", "(", "--format", "json"]).json()["problems"][0]["code"], "syntax");
}

#[test]
fn a_failure_hides_no_other_creature() {
    let run = list(MONSTERS, &["--columns", "6 / (rank - 1) as x", "--format", "csv"]).ends_with(2);
    assert_eq!(
        run.says("Imp: this divides by zero").stdout,
        "name,x\nSpider,3\nImp,\nGhoul,3\nTitan,3\nWisp,\n"
    );
    let json =
        list(&format!("{MONSTERS}creature \"Bad\" {{ rnak: 1 }}"), &["--format", "json"]).ends_with(2).json();
    assert_eq!(
        (json["rows"].as_array().unwrap().len(), &json["problems"][0]["code"]),
        (5, &json!("unknown-name"))
    );
}

#[test]
fn a_formula_need_suit_only_one_game() {
    let other = "use building-creatures\ncreature \"Cat\" { budget: 3 }\ncreature \"Dog\" {}";
    let sandbox = Sandbox::with(&[("a.creature", MONSTERS), ("b.creature", other)]);
    let run = sandbox.run(&["list", "--where", "budget < 17", "--columns", "rank", "--format", "csv"]);
    assert_eq!(run.ends_with(0).stdout, "name,rank\nWisp,1\nCat,\n");
    sandbox
        .run(&["list", "--where", "rank = 1"])
        .ends_with(0)
        .says("--where does not suit building-creatures");
}

#[test]
fn a_minus_turns_any_order_round() {
    assert_eq!(names(&["--sort", "-size"]), "Spider Titan Ghoul Imp Wisp");
    assert_eq!(names(&["--sort", "rank,-name"]), "Wisp Imp Titan Spider Ghoul");
    assert_eq!(names(&["--sort", "-name", "--reverse"]), "Ghoul Imp Spider Titan Wisp");
    assert_eq!(names(&["--sort", "-type"]), "Wisp Spider Imp Ghoul Titan");
    assert_eq!(names(&["--sort", "-spend.health"]), "Titan Spider Imp Ghoul Wisp");
    assert_eq!(names(&["--sort", "-rank + health"]), "Wisp Ghoul Imp Spider Titan");
    list(MONSTERS, &["--sort", "-szie"]).ends_with(2).says("did you mean `size`?");
    let script = "use g\ncreature \"A\" { bite: 1d6 }\ncreature \"B\" { bite: 2d4 }";
    let files = [("rules/g/game.yaml", ""), ("rules/g/g.rules", "input bite: dice"), ("a.creature", script)];
    let run = Sandbox::with(&files).run(&["list", "--sort", "-bite", "--format", "csv"]);
    assert_eq!(run.stdout, "name,bite\nB,2d4\nA,1d6\n");
}

#[test]
fn a_blank_is_unequal_to_anything() {
    assert_eq!(names(&["--where", "type != Angel"]), "Spider Imp Ghoul Titan");
    assert_eq!(names(&["--where", "type is given and type != Demon"]), "Wisp");
}

#[test]
fn bare_text_is_told_to_take_quotes() {
    for (condition, text) in [("class = Huge", "Huge"), ("Huge != class", "Huge"), ("name = Imp", "Imp")] {
        list(MONSTERS, &["--where", condition])
            .ends_with(2)
            .says(&format!("text goes in quotes: `\"{text}\"`"));
    }
}

#[test]
fn no_two_columns_of_the_groups_share_a_heading() {
    for (keys, heading) in [("rank as count", "count"), ("rank as x,size as x", "x"), ("rank,rank", "rank")] {
        list(MONSTERS, &["--group-by", keys, "--columns", "rank as count", "--format", "json"])
            .ends_with(2)
            .says(&format!("two columns are called `{heading}`"));
    }
}
