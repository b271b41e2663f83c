//! `extends`, `import`, `without`, formulas, `expect`, `waive` and `notes`.

use crate::support::{Sandbox, assert_holds, codes, creature};
use crate::{monsters, shown};
use serde_json::{Value, json};

const LORD: &str = "archetype \"Lord\" { template: Outsider, rank: 5, spend { health: 2, attack: 3 } }\n";

fn powers(creature: &Value) -> Vec<String> {
    creature["parts"]["power"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["slot"]))
        .collect()
}

#[test]
fn later_parents_win_and_groups_merge_by_key() {
    let script = format!(
        "creature \"It\" extends \"Lord\", \"big\" {{ spend {{ dodge: 4 }} }}\n{LORD}archetype \"Big\" {{ rank: 2, spend {{ health: 7 }} }}"
    );
    assert_holds(
        &json!({"class": "Soldier", "health": 7, "attack": 3, "dodge": 4}),
        &shown(&monsters(&script), "It")["stats"],
        "",
    );
}

#[test]
fn a_part_replaces_its_namesake_in_place() {
    let script = format!(
        "{LORD}archetype \"A\" extends \"Lord\" {{ power: Flight {{ improved: yes }}, power: Ward }}\ncreature \"It\" extends \"A\" {{ power: Web, power: flight {{ slot: 4 }} }}"
    );
    let it = shown(&monsters(&script), "It");
    assert_eq!(powers(&it), ["Flight 4", "Ward 3", "Web 2"]);
    assert_eq!(it["parts"]["power"][0]["roll"], "11d10", "nothing of the old part is kept");
}

#[test]
fn several_inherited_namesakes_need_labels_or_without() {
    let parent = format!(
        "{LORD}archetype \"A\" extends \"Lord\" {{ power: Improved Stats, power: Improved Stats {{ slot: 2 }} }}\n"
    );
    monsters(&format!("{parent}creature \"It\" extends \"A\" {{ power: Improved Stats {{ slot: 3 }} }}"))
        .run(&["check"])
        .ends_with(2)
        .says("give them labels");
    let sandbox = monsters(&format!(
        "{parent}creature \"It\" extends \"A\" {{ power: Improved Stats {{ slot: 3 }}, without power: improved-stats }}"
    ));
    assert_eq!(powers(&shown(&sandbox, "It")), ["Improved Stats 3"]);
}

#[test]
fn without_must_match_but_two_parents_may_remove_one_part() {
    let family = format!(
        "{LORD}archetype \"A\" extends \"Lord\" {{ power: Flight, power: Web }}\n\
         archetype \"B\" extends \"A\" {{ without power: Flight }}\narchetype \"C\" extends \"A\" {{ without power: Flight }}\n"
    );
    assert_eq!(
        powers(&shown(&monsters(&format!("{family}creature \"It\" extends \"B\", \"C\" {{}}")), "It")),
        ["Web 2"]
    );
    monsters(&format!("{family}creature \"It\" extends \"B\" {{ without power: Flight }}"))
        .run(&["check"])
        .ends_with(2)
        .says("removes nothing");
}

#[test]
fn the_parts_that_all_start_with_count_as_inherited() {
    let script = "use building-creatures\ncreature \"Mist\" { without attack \"basic strike\" }\n\
        creature \"Mage\" { attack \"Zap\": Direct Spell Physical Damage (Aura), attack \"Basic Strike\": Direct Strike Physical Damage (Aura) }";
    let sandbox = Sandbox::with(&[("a.creature", script)]);
    assert_eq!(shown(&sandbox, "Mist")["parts"]["attack"], json!([]));
    assert_holds(
        &json!([{"name": "Basic Strike", "cost": 2}, {"name": "Zap"}]),
        &shown(&sandbox, "Mage")["parts"]["attack"],
        "",
    );
}

#[test]
fn notes_and_expectations_stay_behind() {
    let script = format!(
        "{LORD}creature \"A\" extends \"Lord\" {{ notes: \"Old, #1 \\\"wise\\\"\\nand slow\", expect {{ class: lord }}, power: Web {{ notes: \"Wet\", expect {{ roll: 10d10 }} }} }}\n\
         creature \"B\" extends \"A\" {{ rank: 2 }}"
    );
    let sandbox = monsters(&script);
    assert_holds(
        &json!({"legal": true, "notes": "Old, #1 \"wise\"\nand slow", "parts": {"power": [{"notes": "Wet"}]}}),
        &shown(&sandbox, "A"),
        "",
    );
    assert_holds(
        &json!({"legal": true, "notes": null, "parts": {"power": [{"notes": null, "roll": "9d10"}]}}),
        &shown(&sandbox, "B"),
        "",
    );
}

#[test]
fn a_mismatch_or_a_stat_that_does_not_apply_fails_an_expectation() {
    for entries in ["expect { health: 3 }", "power: Flight { expect { effect dice: 3 } }"] {
        assert_eq!(
            codes(
                &shown(&monsters(&format!("{LORD}creature \"It\" extends \"Lord\" {{ {entries} }}")), "It"),
                "error"
            ),
            ["expect-failed"]
        );
    }
}

#[test]
fn a_waiver_is_inherited_shown_and_must_be_used() {
    let script = format!(
        "{LORD}creature \"Boss\" extends \"Lord\" {{ spend {{ health: 22, vigor: 6 }}, waive: Over_Limit {{ reason: \"Campaign boss\" }} }}\n\
         creature \"Heir\" extends \"Boss\" {{}}\ncreature \"Meek\" extends \"Boss\" {{ spend {{ health: 1, vigor: 1 }} }}"
    );
    let sandbox = monsters(&script);
    let heir = shown(&sandbox, "Heir");
    assert_eq!((&heir["legal"], codes(&heir, "waived")), (&json!(true), vec!["over-limit".to_owned()]));
    assert!(codes(&shown(&sandbox, "Meek"), "warning").contains(&"unused-waiver".to_owned()));
    sandbox.run(&["show", "--creature", "Heir"]).says("Waived   over-limit").says("Campaign boss");
    sandbox.run(&["check"]).ends_with(0);
}

#[test]
fn an_error_that_stops_stats_cannot_be_waived() {
    let script = format!(
        "{LORD}creature \"It\" extends \"Lord\" {{ rank: 9, waive: no-such-rank {{ reason: \"Please\" }} }}"
    );
    monsters(&script).run(&["check"]).ends_with(1).says("error[no-such-rank]").says("cannot be waived");
}

#[test]
fn files_may_import_each_other_and_lend_only_their_own_names() {
    let sandbox = Sandbox::with(&[
        (
            "a.creature",
            "use monster-guide\nimport \"sub/b.creature\"\narchetype \"Top\" { rank: 2 }\ncreature \"It\" extends \"Middle\" {}",
        ),
        (
            "sub/b.creature",
            "use monster-guide\nimport \"../a.creature\"\nimport \"c.creature\"\ncreature \"Middle\" extends \"Lord\", \"Top\" {}",
        ),
        ("sub/c.creature", &format!("use monster-guide\n{LORD}")),
    ]);
    let run = sandbox.run(&["show", "a.creature", "--format", "json"]).ends_with(0);
    assert_holds(&json!([{"name": "It", "stats": {"class": "Soldier"}}]), &run.json()["creatures"], "");
    sandbox.edit("a.creature", "\"Middle\"", "\"Lord\"");
    sandbox.run(&["check", "a.creature"]).ends_with(2).says("no creature or archetype is called `Lord`");
}

#[test]
fn an_import_that_is_no_script_is_never_read() {
    let sandbox = Sandbox::with(&[
        ("a.creature", "use monster-guide\nimport \"secret.txt\""),
        ("secret.txt", "hunter2"),
    ]);
    assert!(!sandbox.run(&["check"]).ends_with(2).says("is not a script").text().contains("hunter2"));
}

#[test]
fn a_problem_in_an_inherited_entry_points_there_and_names_the_heir() {
    let sandbox = Sandbox::with(&[
        ("base.creature", "use monster-guide\narchetype \"Tough\" {\n  spend { health: 9, attack: 1 }\n}"),
        (
            "heir.creature",
            "use monster-guide\nimport \"base.creature\"\ncreature \"Runt\" extends \"Tough\" { template: Revenant, rank: 1 }",
        ),
    ]);
    let problems = &shown(&sandbox, "Runt")["problems"];
    assert_holds(
        &json!({"code": "over-limit", "file": "base.creature", "line": 3, "column": 11}),
        &problems[1],
        "",
    );
    sandbox.run(&["check"]).says("inherited by Runt");
}

#[test]
fn one_unreadable_creature_never_hides_the_others() {
    let broken = [
        "{ rank: 1",
        "{ rank: 1 }}",
        "{ notes: \"open }",
        "{ : 3 }",
        "extends \"Nobody\" {}",
        "extends \"Bad\" {}",
        "{ rank: = (1 + }",
        "",
    ];
    for body in broken {
        let script = format!(
            "creature \"Before\" extends \"Lord\" {{}}\ncreature \"Bad\" {body}\ncreature \"After\" extends \"Lord\" {{}}\n{LORD}"
        );
        let run = monsters(&script).run(&["show", "--format", "json"]).ends_with(2);
        assert_eq!(
            ["Before", "Bad", "After"].map(|name| creature(&run, name)["legal"] == true),
            [true, false, true],
            "{body}"
        );
    }
}

#[test]
fn a_mistake_in_an_archetype_with_no_heir_is_still_found() {
    monsters("archetype \"Spare\" { sise: Large }").run(&["check"]).ends_with(2).says("did you mean `size`?");
}

#[test]
fn a_large_file_reads_the_same_on_any_number_of_threads() {
    let creatures: String = (0..3000)
        .map(|n| {
            format!(
                "creature \"M{n}\" extends \"M{}\" {{\n  spend {{ speed: {} }}\n}}\n",
                3000 + n % 2,
                n % 60
            )
        })
        .collect();
    let sandbox = monsters(&format!(
        "{creatures}{LORD}creature \"M3000\" extends \"Lord\" {{}}\ncreature \"M3001\" extends \"Lord\" {{}}\ncreature \"m7\" {{}}"
    ));
    for arguments in [&["check"][..], &["show", "--format", "json"]] {
        let [one, many] = ["1", "5"].map(|threads| {
            crate::support::Run::of(sandbox.command(arguments).env("RAYON_NUM_THREADS", threads))
                .ends_with(2)
                .says("declared twice")
        });
        assert!(one.stdout == many.stdout);
        one.says("3003 creatures: 2401 legal, 600 illegal, 2 unreadable");
    }
}

#[test]
fn a_slip_for_extends_is_one_mistake() {
    let sandbox = monsters(&format!("{LORD}creature \"It\" extend \"Lord\" {{ rank: 2 }}"));
    sandbox.run(&["check"]).ends_with(2).says("did you mean `extends`?").says("; 1 error\n");
}

#[test]
fn a_part_is_removed_by_name_and_replaced_whole() {
    let heir = |entry: &str| {
        monsters(&format!(
            "{LORD}archetype \"A\" extends \"Lord\" {{ power \"Wings\": Flight }}\ncreature \"It\" extends \"A\" {{ {entry} }}"
        ))
    };
    heir("without power \"Wings\": Web").run(&["check"]).ends_with(2).says("by name alone");
    heir("power \"Wings\" { slot: 2 }").run(&["check"]).ends_with(2).says("write the whole part");
}
