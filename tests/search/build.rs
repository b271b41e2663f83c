use super::support::Sandbox;
use super::{LORD, SCHOOL, legal, on_threads};
use std::collections::BTreeSet;

const IMP: &str = r#"use monster-guide
archetype "Fiend" { template: Outsider, power: Flight }
creature "Imp" extends "Fiend" {
  rank: 1  # the least of them
  spend { health: 4, attack: = core_max, dodge: 2, speed: 6, initiative: 1 }
}
"#;

#[test]
fn a_lord_reaches_the_known_optima() {
    let sandbox = Sandbox::new();
    for (goal, best) in [
        ("health + attack + 2 * physical_defense + 2 * physical_dr + speed", 178),
        ("min(health, attack, 2 * physical_defense, speed)", 31),
        ("health * physical_defense", 1140),
    ] {
        let run = sandbox.run(
            &[&LORD[..], &["--vary", "spend,size,power", "--maximize", goal, "--time-limit", "600"]].concat(),
        );
        let run = run.ends_with(0).says(&format!("proved best: {goal} = {best}\n"));
        sandbox.write("lord.creature", &run.stdout);
        sandbox
            .run(&["list", "--where", &format!("{goal} == {best}"), "--where", "legal"])
            .says("1 of 1 creature kept");
    }
}

#[test]
fn rising_costs_and_prerequisites_are_weighed() {
    // Lore 2 and both feats cost 6, and Blade 2 costs 3 of the other 4: 2 + 6 + 4.
    let sandbox = Sandbox::with(&SCHOOL);
    let run = sandbox
        .run(&["build", "--game", "school", "--maximize", "might"])
        .ends_with(0)
        .says("proved best: might = 12\n");
    assert_eq!(legal(&sandbox, &run.stdout, false)[0]["stats"]["might"], 12);
    sandbox
        .run(&["build", "--game", "school", "--minimize", "spent", "--where", "Riposte in feat"])
        .says("spent = 6\n");
}

#[test]
fn odds_can_be_a_goal() {
    let goal = "chance(dice(blade + 1, 6) >= 15)";
    // Blade 4 takes all ten points, and 5d6 reach 15 in 6,054 of 7,776 throws.
    let run = Sandbox::with(&SCHOOL).run(&["build", "--game", "school", "--maximize", goal]);
    run.ends_with(0).says("proved best").says("= 77.").says("blade: 4");
}

#[test]
fn a_creature_is_scaled_in_its_proportions() {
    let sandbox = Sandbox::with(&[("imp.creature", IMP)]);
    let run = sandbox
        .run(&["build", "--creature", "Imp", "--with", "rank=4"])
        .ends_with(0)
        .says("attack: = core_max");
    let imp = &legal(&sandbox, &run.stdout, false)[0];
    // Of 41 points the formula takes 16, and the other 25 go as 4 : 2 : 6 : 1.
    assert!(
        run.stdout.contains("health: 8, dodge: 4, attack: = core_max, speed: 11, initiative: 2"),
        "{}",
        run.stdout
    );
    let powers: BTreeSet<_> =
        imp["parts"]["power"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert!(powers.len() == 4 && powers.contains("Flight"), "{powers:?}");
    assert_eq!(sandbox.read("imp.creature"), IMP);
}

#[test]
fn a_finished_creature_stays_as_it_is() {
    let sandbox = Sandbox::with(&[("imp.creature", IMP)]);
    assert_eq!(sandbox.run(&["build", "--creature", "Imp", "--write"]).ends_with(0).stdout, "");
    assert_eq!(sandbox.read("imp.creature"), IMP);
}

#[test]
fn writing_keeps_the_block_and_its_heirs() {
    let heir = "use monster-guide\nimport \"imp.creature\"\ncreature \"Runt\" extends \"Imp\" { rank: 1 }\n";
    let sandbox = Sandbox::with(&[("imp.creature", IMP), ("heir.creature", heir)]);
    sandbox
        .run(&["build", "imp.creature", "--creature", "Imp", "--with", "rank=2", "--write"])
        .ends_with(0)
        .says("Runt is changed too");
    let text = sandbox.read("imp.creature");
    assert!(
        text.contains("rank: 2  # the least of them")
            && text.contains("attack: = core_max")
            && text.contains(r#"extends "Fiend""#),
        "{text}"
    );
    sandbox.run(&["check"]).ends_with(0);
}

#[test]
fn relative_entries_and_grants_stand_alone() {
    let rules = "table kin { gifts: list of boon }\ninput kin: kin\ninput grit: integer = 0\ninput wits: integer = 0\n\
        part boon { input worth: integer }\ngrant kin.gifts\nstat total = grit + wits + sum(b.worth for each b in boon)\n\
        error over when total > 10 \"\"\nbuilder chooses wits from 0\nbuilder pays total out of 10\n";
    let script =
        "use g\narchetype \"A\" { kin: Elf, grit: 2 }\ncreature \"B\" extends \"A\" { grit: += 1 }\n";
    let kin =
        "Elf: { gifts: ['boon \"Sight\" { worth: 2 }'] }\nOrc: { gifts: ['boon \"Tusks\" { worth: 1 }'] }\n";
    let sandbox = Sandbox::with(&[
        ("rules/g/game.yaml", "title: G"),
        ("rules/g/g.rules", rules),
        ("rules/g/kin.yaml", kin),
        ("b.creature", script),
    ]);
    let run = sandbox.run(&["build", "--creature", "B"]).ends_with(0).says("kin: Elf, grit: 3, wits: 5\n");
    assert_eq!(legal(&sandbox, &run.stdout, false)[0]["stats"]["total"], 10);
    let run = sandbox
        .run(&["build", "--creature", "B", "--vary", "kin", "--minimize", "total"])
        .says("proved best: total = 4");
    assert_eq!(legal(&sandbox, &run.stdout, false)[0]["stats"]["total"], 4);
}

#[test]
fn a_clash_names_only_what_is_to_blame() {
    let sandbox = Sandbox::with(&SCHOOL);
    let run = sandbox.run(&[
        "build",
        "--game",
        "school",
        "--where",
        "blade > 1",
        "--where",
        "Mastery in feat",
        "-o",
        "out.creature",
    ]);
    let run = run
        .ends_with(1)
        .says("no legal build exists")
        .says("--where Mastery in feat")
        .says("needs-lore")
        .says("overspent");
    assert!(
        !["blade > 1", "needs-feat", "no-such-year"].iter().any(|it| run.stderr.contains(it)),
        "{}",
        run.stderr
    );
    assert!(!sandbox.path("out.creature").exists());
    sandbox
        .run(&["build", "--game", "monster-guide", "--with", "template=Revenant", "--with", "rank=6"])
        .ends_with(1)
        .says("no-such-rank");
}

#[test]
fn a_goal_with_no_bound_says_what_grows() {
    let run = Sandbox::new().run(&["build", "--game", "building-creatures", "--maximize", "might"]);
    assert_eq!(
        run.ends_with(1).says("might has no bound: characteristics.might can grow for ever").stdout,
        ""
    );
}

#[test]
fn what_cannot_be_followed_is_unproved_and_still_legal() {
    let sandbox = Sandbox::new();
    let goal = "if contains(join(p for each p in power), \"web\") otherwise no then health else 0";
    let run = sandbox
        .run(&[&LORD[..], &["--maximize", goal, "--time-limit", "0.2"]].concat())
        .ends_with(0)
        .says("best found in");
    legal(&sandbox, &run.stdout, true);
}

#[test]
fn random_creatures_are_legal_varied_and_repeatable() {
    let sandbox = Sandbox::with(&SCHOOL);
    for (game, count) in [("monster-guide", 60), ("building-creatures", 60), ("school", 8)] {
        let arguments = ["build", "--game", game, "--random", &count.to_string(), "--seed", "7"];
        let script = on_threads(&sandbox, "1", &arguments);
        assert_eq!(script, on_threads(&sandbox, "3", &arguments));
        let sheets: BTreeSet<String> = legal(&sandbox, &script, false)
            .iter()
            .map(|it| format!("{}{}", it["stats"], it["parts"]))
            .collect();
        assert_eq!(sheets.len(), count, "{script}");
    }
}

#[test]
fn a_bad_request_says_what_to_change() {
    let sandbox = Sandbox::new();
    sandbox.run(&["build", "--game", "monster-guide"]).ends_with(2).says("add `--with template=Outsider`");
    sandbox.run(&[&LORD[..], &["--vary", "spend,powr"]].concat()).ends_with(2).says("power");
    sandbox
        .run(&[&LORD[..], &["--maximize", "health > 3"]].concat())
        .ends_with(2)
        .says("a goal must be a number");
    sandbox.run(&[&LORD[..], &["--random", "100001"]].concat()).ends_with(2).says("too-large");
}
