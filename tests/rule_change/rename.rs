//! `statwright rename`

use crate::generator::Generated;
use crate::support::Sandbox;
use crate::{GUNS, HULLS, RULES, SHIPS, fleet};
use std::collections::BTreeMap;

/// The fleet, with house rules and snapshots.
fn project() -> Sandbox {
    let sandbox = fleet();
    std::fs::remove_dir_all(sandbox.path("old")).unwrap();
    sandbox.write(RULES, sandbox.read(RULES) + "# A Sloop is quick.\nstat quick = hull == Sloop\nstat {h}_gap for each h in hulls = h.plating - toughness\n");
    sandbox.write("rules/house/game.yaml", "extends: fleet\n");
    sandbox.write("rules/house/hulls.yaml", "sloop: { plating: 4 } # a Sloop of ours\nHulk: remove\n");
    sandbox.write(
        "rules/house/house.rules",
        "replace stat sloop_gap = 0\nremove stat quick\nextend part gun { stat loud = crew }\n",
    );
    let script = "use house\nimport \"../ships.creature\"\ncreature \"Ours\" extends \"Tern\" {\n  notes: \"Sloop Tern\"\n  \
                  without gun: Swivel\n  patches: += crew\n  expect { sloop gap: 0, room: 1 }\n}\n";
    sandbox.write("ours/a.creature", script);
    sandbox.run(&["test", "--accept"]).ends_with(0);
    sandbox
}

fn texts(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let files = ignore::Walk::new(sandbox.root()).flatten().filter(|entry| entry.path().is_file());
    files.map(|file| (file.path().display().to_string(), std::fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_row_is_renamed_in_every_kind_of_file_and_not_in_prose() {
    let sandbox = project();
    sandbox
        .run(&["rename", "hulls.Sloop", "Swift Cutter"])
        .ends_with(0)
        .says("6 edits in 6 files, and 4 snapshots");
    assert!(sandbox.read(RULES).contains("# A Sloop is quick.\nstat quick = hull == Swift_Cutter\n"));
    assert!(sandbox.read(HULLS).contains("\nSwift Cutter: { plating: 2"));
    assert!(
        sandbox.read("rules/house/hulls.yaml").starts_with("swift cutter: { plating: 4 } # a Sloop of ours")
    );
    assert!(sandbox.read("rules/house/house.rules").starts_with("replace stat swift_cutter_gap = 0"));
    let script = sandbox.read("ours/a.creature");
    assert!(script.contains("notes: \"Sloop Tern\"") && script.contains("expect { swift cutter gap: 0"));
    sandbox.run(&["test"]).ends_with(0).says("4 snapshots: 4 unchanged");
}

#[test]
fn every_kind_of_name_can_be_renamed_and_back() {
    let sandbox = project();
    let before = texts(&sandbox);
    for (old, new, back) in [
        ("guns.Swivel", "No. 4", "guns.No. 4"),
        ("hulls.Hulk", "Ark", "hulls.Ark"),
        ("hulls.plating", "iron skin", "hulls.iron skin"),
        ("hulls", "ship_types", "ship types"),
        ("quick", "fast", "fast"),
        ("room", "a_room", "a room"),
        ("crew", "all hands", "all_hands"),
        ("gun", "cannon", "cannon"),
        ("gun.damage", "hurt", "gun.hurt"),
        ("{h}_gap", "{h}_lead", "{h}_lead"),
        ("Tern", "Sea \"Swallow\"", "Sea \"Swallow\""),
        ("Navy", "Royal Navy", "Royal Navy"),
    ] {
        sandbox.run(&["rename", old, new]).ends_with(0);
        assert_ne!(texts(&sandbox), before, "{old}");
        sandbox.run(&["test"]).ends_with(0).says("4 snapshots: 4 unchanged");
        sandbox.run(&["rename", back, old.rsplit('.').next().unwrap()]).ends_with(0);
        assert!(texts(&sandbox) == before, "{old}");
    }
}

#[test]
fn a_name_with_signs_is_quoted_where_it_must_be() {
    let sandbox = project();
    sandbox.run(&["rename", "guns.Swivel", "No. 4: Light, Brass"]).ends_with(0);
    assert!(sandbox.read(GUNS).starts_with("\"No. 4: Light, Brass\": { shot"));
    assert!(sandbox.read(SHIPS).contains("gun: \"No. 4: Light, Brass\" }"));
}

#[test]
fn a_dry_run_shows_the_edits_and_a_refusal_writes_nothing() {
    let sandbox = project();
    sandbox.write(
        RULES,
        sandbox.read(RULES)
            + "stat light = any(g.name == \"Swivel\" for each g in gun)\nlet spare(x) = x + crew\n",
    );
    let before = texts(&sandbox);
    let rename = |old, new| sandbox.run(&["rename", old, new]).ends_with(2);
    sandbox.run(&["rename", "hulls.Skiff", "Yawl", "--dry-run"]).ends_with(0).says(
        "rules/fleet/hulls.yaml\n    1 - Skiff: { plating: 1, berths: 2 }\n    1 + Yawl: { plating: 1, berths: 2 }\n",
    );
    rename("guns.Swivel", "Pivot").says("Tern would").says("`light: ");
    rename("hulls.Skiff", "sloop").says("was not renamed");
    rename("crew", "x").says("would mean something else");
    rename("crew", "if").says("was not renamed");
    rename("skiff_gap", "boat_gap").says("rename `hulls.Skiff`");
    rename("Skiff", "Yawl").says("did you mean `hulls.Skiff`?");
    rename("hulls", "../up").says("was not renamed");
    assert!(texts(&sandbox) == before);
}

#[test]
fn a_rename_from_a_subfolder_reaches_the_whole_project() {
    let sandbox = project();
    crate::support::Run::of(
        sandbox.command(&["rename", "hulls.Skiff", "Yawl"]).current_dir(sandbox.path("ours")),
    )
    .ends_with(0);
    assert!(sandbox.read(SHIPS).contains("hull: Yawl"));
    sandbox.run(&["test"]).ends_with(0);
}

#[test]
fn a_snapshot_that_was_out_of_date_is_renamed_and_not_accepted() {
    let sandbox = project();
    sandbox.edit(HULLS, "berths: 2", "berths: 3");
    sandbox.run(&["rename", "room", "a_room"]).ends_with(0);
    sandbox.run(&["test"]).ends_with(1).says("gull.snap\n  - a_room: 0\n  + a_room: 1\n\n");
}

#[test]
fn a_built_in_game_cannot_be_renamed_in() {
    let sandbox = Sandbox::with(&[(
        SHIPS,
        "use monster-guide\ncreature \"Ox\" { template: Revenant, rank: 1, size: Large }",
    )]);
    sandbox.run(&["rename", "sizes.Large", "Big"]).ends_with(2).says("statwright init");
    sandbox.run(&["rename", "Ox", "Bull"]).ends_with(0);
}

#[test]
fn generated_games_keep_their_sheets_under_any_new_name() {
    let names = [
        "row.woods.Ash",
        "woods.Elm",
        "woods.Oak",
        "woods",
        "woods.size",
        "woods.gifts",
        "woods.boon",
        "input.b",
        "liked",
        "friend",
        "points",
        "wood",
        "gear",
        "charm",
        "gear.level",
        "gear.like",
        "gear.weight",
        "lift",
        "C0",
        "Base",
    ];
    for seed in 0..std::env::var("GAMES").map_or(4, |games| games.parse().unwrap()) {
        let (Generated { files, script }, sandbox) = (Generated::new(seed), Sandbox::new());
        // A text that spells a row's name is prose, which stays, and would then find no row.
        let unnamed = |text: &str| text.replace("\"oak\"", "\"elder\"").replace("title: Ash", "title: Fir");
        sandbox.write("all.creature", unnamed(&script));
        files.iter().for_each(|(name, text)| sandbox.write(&format!("rules/g/{name}"), unnamed(text)));
        for (index, old) in names.iter().enumerate() {
            let new = format!("New Name{index}");
            let run = sandbox.run(&["rename", old, &new, "--dry-run"]);
            assert_eq!(run.status, 0, "seed {seed}, {old}:\n{}", run.text());
        }
    }
}

#[test]
fn the_shipped_games_take_a_new_name_for_a_row_of_each_sort() {
    let sandbox = Sandbox::new();
    ["rules/monster-guide", "rules/building-creatures"].iter().for_each(|game| sandbox.copy_in(game));
    sandbox.run(&["test", "--accept"]).ends_with(0);
    for (old, new) in [
        ("powers.Flight", "Soaring"),
        ("traits.Vigor", "Grit"),
        ("deliveries.Shoot", "Let Fly"),
        ("templates.ranks.core max", "cap"),
    ] {
        sandbox.run(&["rename", old, new]).ends_with(0);
    }
    sandbox.run(&["test"]).ends_with(0);
}
