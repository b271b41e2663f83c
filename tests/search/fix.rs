use super::support::Sandbox;
use super::{SCHOOL, on_threads};

/// The script after `fix --write`, which must leave it legal.
#[track_caller]
fn mended(script: &str) -> String {
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.write("a.creature", script);
    let preview = sandbox.run(&["fix"]).ends_with(1);
    assert_eq!(sandbox.read("a.creature"), script);
    assert_eq!(sandbox.run(&["fix", "--write"]).ends_with(0).stdout, preview.stdout);
    sandbox.run(&["check"]).ends_with(0);
    sandbox.run(&["fix"]).ends_with(0).says("nothing to mend");
    sandbox.read("a.creature")
}

#[test]
fn only_the_points_that_must_move_do_and_the_text_is_kept() {
    // A Ghoul has 18 points, and its formula takes 8.
    let script = "use monster-guide\r\n# Old.\r\ncreature \"Ghoul\" {\r\n\ttemplate: Revenant, rank: 3\r\n\tspend { Health: 7, attack: = core_max,  speed: 5 }  # fast\r\n}\r\n";
    assert_eq!(mended(script), script.replace("Health: 7", "Health: 5"));
}

#[test]
fn powers_go_into_slots_that_fit() {
    let script = "use monster-guide\ncreature \"A\" {\n  template: Outsider, rank: 3, spend { health: 1, attack: 1 }\n  power: Fireball { slot: 1 }\n  power: Flight\n  power: Web { slot: 1 }\n}\n";
    assert_eq!(
        mended(script),
        script.replace("Fireball { slot: 1", "Fireball { slot: 3").replace("Web { slot: 1", "Web { slot: 2")
    );
}

#[test]
fn a_part_is_reworded_added_or_removed_only_as_a_last_resort() {
    let script = "use building-creatures\ncreature \"A\" { attack \"Sting\": Direct Strike Physical Virulence (Vigor) }\n";
    assert_eq!(mended(script), script.replace("Direct", "Indirect"));
    let script = "use school\ncreature \"A\" { steps { lore: 2 }, feat: Riposte }\n";
    assert_eq!(mended(script), script.replace("Riposte", "Riposte, feat: Lunge"));
    let script = "use school\narchetype \"P\" { feat: Mastery }\ncreature \"A\" extends \"P\" { year: 1 }\n";
    assert_eq!(mended(script), script.replace("year: 1", "year: 1, without feat \"Mastery\""));
}

#[test]
fn an_heir_follows_its_parent_and_is_never_broken() {
    let script = "use school\ncreature \"P\" { steps { blade: 5 }, feat: Mastery }\n\
        creature \"Same\" extends \"P\" {}\n\
        creature \"Senior\" extends \"P\" { year: 2, without feat: Mastery, expect { blade: 5 } }\n";
    let wanted =
        script.replace("blade: 5 }, feat: Mastery", "blade: 4 }").replace(", without feat: Mastery", "");
    assert_eq!(
        mended(script),
        wanted.replace("expect { blade: 5 }", "expect { blade: 5 }, steps { blade: 5 }")
    );
}

#[test]
fn a_mend_that_would_ruin_an_heir_is_not_made() {
    let script = "use school\ncreature \"P\" { steps { blade: 5 }, feat: Lunge }\n\
        creature \"H\" extends \"P\" { year: 2, expect { blade: 5 } }\n";
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.write("a.creature", script);
    // House rules that choose no steps could not give the heir back what its parent loses.
    sandbox.write("rules/strict/game.yaml", "extends: school\n");
    sandbox.write("rules/strict/strict.rules", "remove builder chooses steps\n");
    sandbox.write(
        "b.creature",
        "use strict\nimport \"a.creature\"\ncreature \"S\" extends \"P\" { year: 2, expect { blade: 5 } }\n",
    );
    sandbox
        .run(&["fix", "a.creature", "--write"])
        .ends_with(1)
        .says("P is left alone, as the change would break S");
    assert_eq!(sandbox.read("a.creature"), script);
}

#[test]
fn no_rule_is_waived_and_no_expectation_or_formula_rewritten() {
    let script = "use school\ncreature \"Pinned\" { steps { blade: 5 }, expect { blade: 5 } }\ncreature \"Derived\" { steps { blade: = 4 + year } }\n";
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.write("a.creature", script);
    let run = sandbox.run(&["fix", "--write"]).ends_with(1);
    run.says("Pinned cannot be mended")
        .says("expect { blade: 5 }")
        .says("Derived cannot be mended")
        .says("2 not mended");
    assert_eq!(sandbox.read("a.creature"), script);
}

#[test]
fn an_unreadable_creature_does_not_stop_the_others() {
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.write(
        "a.creature",
        "use school\ncreature \"A\" { stepz { blade: 1 } }\ncreature \"B\" { steps { blade: 5 } }\n",
    );
    sandbox.run(&["fix", "--write"]).ends_with(2).says("unknown-name");
    assert!(sandbox.read("a.creature").contains("blade: 4"));
}

#[test]
fn errata_are_mended_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("rules/monster-guide");
    sandbox.edit(
        "rules/monster-guide/traits.yaml",
        "Speed:           { per point: 2 }",
        "Speed: { per point: 2, limit: = rank }",
    );
    let arguments = ["fix", "--time-limit", "600"];
    let diff = on_threads(&sandbox, "1", &arguments);
    assert!(diff.contains("@@") && diff == on_threads(&sandbox, "3", &arguments));
    sandbox.run(&["fix", "--write", "--time-limit", "600"]);
    assert!(!sandbox.run(&["check"]).stdout.contains("over-limit]"));
}

#[test]
fn a_creature_is_judged_again_once_those_that_it_names_are_mended() {
    let rules = "input might: integer = 0
part unit(of: creature) { input models: integer = 1 }
error too-strong when might > 5 \"\"
error big-army when sum(u.models * u.of.might for each u in unit) > 20 \"\"
builder chooses might from 0
builder chooses unit.models from 1";
    let script = "use g\ncreature \"Band\" { unit: Osk { models: 4 } }\ncreature \"Osk\" { might: 7 }\n";
    let sandbox =
        Sandbox::with(&[("rules/g/game.yaml", ""), ("rules/g/g.rules", rules), ("a.creature", script)]);
    sandbox.run(&["fix", "--write"]).ends_with(0).says("2 creatures mended");
    assert_eq!(sandbox.read("a.creature"), script.replace("might: 7", "might: 5"));
}

/// A rank 2 Revenant may put 6 points in Health.
const MAN: &str = "use monster-guide
archetype \"Elite\" { spend { health: += 2 } }
creature \"Man\" { template: Revenant, rank: 2, spend { health: 5, attack: 5 } }
";

#[test]
fn an_inherited_formula_is_overridden_where_nothing_else_will_do() {
    let script = format!("{MAN}creature \"Captain\" extends \"Man\", \"Elite\" {{ size: Large }}\n");
    assert_eq!(mended(&script), script.replace("Large }", "Large, spend { health: 6 } }"));
}

#[test]
fn a_formula_of_its_own_is_named_where_it_leaves_no_mend() {
    let script = format!("{MAN}creature \"Captain\" extends \"Man\" {{ spend {{ health: += 2 }} }}\n");
    let sandbox = Sandbox::with(&[("a.creature", &script)]);
    sandbox.run(&["fix"]).ends_with(1).says("the formula `health: += 2`, which is kept (a.creature:4)");
}

#[test]
fn an_heir_that_would_break_is_shown_with_its_problem() {
    let script = format!("{MAN}creature \"Captain\" extends \"Man\" {{ rank: += 1 }}\n");
    let sandbox = Sandbox::with(&[("a.creature", &script)]);
    let run = sandbox.run(&["build", "--creature", "Man", "--with", "rank=5", "--write"]).ends_with(1);
    run.says("would break Captain").says("Revenant has no rank 6");
    assert_eq!(sandbox.read("a.creature"), script);
}

#[test]
fn no_script_is_changed_to_suit_a_what_if() {
    let sandbox = Sandbox::with(&[("a.creature", MAN)]);
    let what_if = ["fix", "--write", "--set", "templates.Revenant.ranks.2.trait points=8"];
    sandbox.run(&what_if).ends_with(2).says("scripts are not changed to suit a what-if");
    assert_eq!(sandbox.read("a.creature"), MAN);
}
