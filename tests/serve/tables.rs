//! The text that an edit of a cell, a row or a ruling writes.

use crate::client::{GAME, HULLS, SCRIPT, Workbench, shipyard};
use serde_json::json;

/// A file, a cell of the Sloop, what is typed in it, and the file afterwards.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("Sloop: { room:  4 }  # small\n", "room", "12", "Sloop: { room:  12 }  # small\n"),
    ("Sloop:\n    Room: 4 # small\n", "room", "5", "Sloop:\n    Room: 5 # small\n"),
    ("Sloop: {room: \"4\"}", "room", "5", "Sloop: {room: 5}"),
    ("\"Sloop\": { “room”: “4” }\n", "room", "5", "\"Sloop\": { “room”: 5 }\n"),
    ("Sloop:\n\troom: 4\r\n", "room", "-5", "Sloop:\n\troom: -5\r\n"),
    ("Sloop: { room: 4 }\n", "room", "= 2 * 3", "Sloop: { room: = 2 * 3 }\n"),
    ("Sloop: { room: 4 }\n", "room", "= max(2, 3)", "Sloop: { room: \"= max(2, 3)\" }\n"),
    ("Sloop: { room: 4 }\n", "speed", "1-1/2", "Sloop: { room: 4, speed: 1-1/2 }\n"),
    ("Sloop: { room: 4, }\n", "speed", "2", "Sloop: { room: 4, speed: 2 }\n"),
    ("Sloop: {\n  room: 4 # small\n  }\n", "speed", "2", "Sloop: { speed: 2,\n  room: 4 # small\n  }\n"),
    (
        "Sloop:\r\n  room: 4 # a\r\n\r\n# b\r\nRaft: { room: 1 }\r\n",
        "speed",
        "2",
        "Sloop:\r\n  room: 4 # a\r\n  speed: 2\r\n\r\n# b\r\nRaft: { room: 1 }\r\n",
    ),
    ("Sloop:\n  room: 4\n  speed: # later\n", "speed", "2", "Sloop:\n  room: 4\n  speed: 2 # later\n"),
    ("Sloop: { room: 4, speed: 2 }\n", "speed", "", "Sloop: { room: 4, speed:  }\n"),
    ("Sloop: { room: 4 }\n", "motto", "a, b: #1 }", "Sloop: { room: 4, motto: \"a, b: #1 }\" }\n"),
    ("Sloop: { room: 4 }\n", "motto", "x, speed: 9", "Sloop: { room: 4, motto: \"x, speed: 9\" }\n"),
    ("Sloop: { motto: \"a, \\\"#b\", room: 4 }\n", "motto", "c", "Sloop: { motto: c, room: 4 }\n"),
    ("Sloop:\n  motto: >-\n    a\n    b\n  room: 4\n", "motto", "c", "Sloop:\n  motto: c\n  room: 4\n"),
    (
        "Sloop: { mounts: [Swivel], room: 4 }\n",
        "mounts",
        "Long Nine,Swivel",
        "Sloop: { mounts: [Long Nine, Swivel], room: 4 }\n",
    ),
    ("Sloop:\n  mounts:\n    - Swivel\n  room: 4\n", "mounts", "", "Sloop:\n  mounts: []\n  room: 4\n"),
    ("Sloop: { room: 4 }\n", "crew.Day", "2", "Sloop: { room: 4, crew: { Day: 2 } }\n"),
    ("Sloop: { crew: { dark: 1 }, room: 4 }\n", "crew.Night", "2", "Sloop: { crew: { dark: 2 }, room: 4 }\n"),
    (
        "Sloop: { crew: { dark: 1 }, room: 4 }\n",
        "speed",
        "2",
        "Sloop: { crew: { dark: 1 }, room: 4, speed: 2 }\n",
    ),
    // What an alias brings belongs to another row, which must stay as it is.
    ("Raft: &r { room: 4 }\nSloop: *r\n", "room", "5", "Raft: &r { room: 4 }\nSloop: { <<: *r, room: 5 }\n"),
    (
        "Raft: &r { room: 4 }\nSloop: { <<: *r }\n",
        "room",
        "5",
        "Raft: &r { room: 4 }\nSloop: { <<: *r, room: 5 }\n",
    ),
    (
        "Raft: &r { room: 4 }\nSloop:\n  <<: *r\n",
        "room",
        "5",
        "Raft: &r { room: 4 }\nSloop:\n  <<: *r\n  room: 5\n",
    ),
    (
        "Raft: { room: &n 4 }\nSloop: { room: *n }\n",
        "room",
        "5",
        "Raft: { room: &n 4 }\nSloop: { room: 5 }\n",
    ),
    (
        "Sloop: { room: &n 4 }\nRaft: { room: *n }\n",
        "room",
        "5",
        "Sloop: { room: &n 5 }\nRaft: { room: *n }\n",
    ),
    ("Sloop: &s { room: 4 }\nRaft: *s\n", "speed", "2", "Sloop: &s { room: 4, speed: 2 }\nRaft: *s\n"),
];

#[test]
fn only_the_edited_cell_changes() {
    let mut wrong = Vec::new();
    for (before, cell, value, after) in CASES {
        let sandbox = shipyard();
        sandbox.write(SCRIPT, "use ships\n");
        sandbox.write(HULLS, before);
        let bench = Workbench::on(&sandbox);
        let outcome =
            bench.set_cell(&format!("hulls.Sloop.{cell}"), value).and_then(|()| bench.press("save"));
        let written = outcome.map(|()| sandbox.read(HULLS));
        wrong.extend((written.as_deref() != Ok(after)).then(|| format!("{before:?} became {written:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_edit_that_would_lose_a_comment_or_break_the_game_is_refused() {
    let sandbox = shipyard();
    sandbox.edit(HULLS, "{ room: 20 }", "\n  room: 20\n  mounts:\n    # the light one\n    - Swivel");
    let bench = Workbench::on(&sandbox);
    let refusal = |cell, value| bench.set_cell(&format!("hulls.Galleon.{cell}"), value).unwrap_err();
    assert_eq!(refusal("mounts", "Long Nine"), "this cannot be changed without rewriting the text around it");
    assert_eq!(refusal("room", "many"), "`many` is not a number");
    assert_eq!(refusal("room", ""), "`Galleon` has no `room`");
    assert_eq!(bench.get("project")["draft"]["edits"], 0);
}

#[test]
fn a_ruling_and_a_new_row_are_written_in_place() {
    let sandbox = shipyard();
    let (bench, hulls) = (Workbench::on(&sandbox), sandbox.read(HULLS));
    let row = |name| bench.post("edit", json!({"edit": "row", "game": GAME, "table": "hulls", "name": name}));
    bench.post("edit", json!({"edit": "ruling", "game": GAME, "name": "packing", "value": "tight"})).unwrap();
    row("Ark: Great").unwrap();
    assert_eq!(row("sloop").unwrap_err(), "there is a row called `sloop` already");
    bench.press("save").unwrap();
    assert!(sandbox.read("rules/ships/rulings.yaml").ends_with("[loose, tight]\n  answer: tight # usual\n"));
    assert_eq!(sandbox.read(HULLS), hulls + "\"Ark: Great\": { room: 20 }\n");
}

#[test]
fn an_inherited_cell_is_written_to_the_house_rules() {
    let sandbox = shipyard();
    sandbox.write("rules/ours/game.yaml", "extends: ships\n");
    sandbox.edit(SCRIPT, "use ships", "use ours");
    let (bench, published) = (Workbench::on(&sandbox), sandbox.read(HULLS));
    let set = |path, value| {
        bench.post("edit", json!({"edit": "cell", "game": "rules/ours", "path": path, "value": value}))
    };
    let room = || bench.get("table?game=rules/ours&table=hulls")["rows"]["items"][0]["cells"][0][0].clone();
    assert_eq!(room()["origin"], "inherited");
    set("hulls.Sloop.room", "3").unwrap();
    assert_eq!([&room()["origin"], &room()["was"], &room()["text"]], ["own", "4", "3"]);
    set("hulls.Sloop.crew.Day", "2").unwrap();
    // A value that is typed back leaves no entry behind.
    set("hulls.Galleon.room", "21").and_then(|()| set("hulls.Galleon.room", "20")).unwrap();
    bench
        .post("edit", json!({"edit": "ruling", "game": "rules/ours", "name": "packing", "value": "tight"}))
        .unwrap();
    bench.press("save").unwrap();
    assert_eq!(sandbox.read("rules/ours/hulls.yaml"), "Sloop: { room: 3, crew: { Day: 2 } }\n");
    assert_eq!(sandbox.read("rules/ours/rulings.yaml"), "packing: tight\n");
    assert_eq!(sandbox.read(HULLS), published);
}

#[test]
fn a_built_in_game_is_edited_through_new_house_rules() {
    let script = "use monster-guide # ours\ncreature \"Imp\" { template: Spirit, rank: 1, spend { health: 6, attack: 6 } }\n";
    let sandbox = crate::support::Sandbox::with(&[(SCRIPT, script)]);
    let bench = Workbench::on(&sandbox);
    let set = |game| {
        bench.post(
            "edit",
            json!({"edit": "cell", "game": game, "path": "templates.Spirit.ranks.1.core max", "value": "5"}),
        )
    };
    assert_eq!(
        set("built-in/monster-guide").unwrap_err(),
        "monster-guide is built in, so it cannot be changed"
    );
    bench.post("edit", json!({"edit": "overlay", "game": "built-in/monster-guide", "name": "ours"})).unwrap();
    set("rules/ours").unwrap();
    assert_eq!(bench.get("effect?game=rules/ours")["broken"], 1);
    assert!(!sandbox.path("rules").exists());
    bench.press("save").unwrap();
    assert_eq!(sandbox.read(SCRIPT), script.replace("monster-guide", "ours"));
    assert_eq!(sandbox.read("rules/ours/templates.yaml"), "Spirit: { ranks: { 1: { core max: 5 } } }\n");
    sandbox.run(&["check"]).ends_with(1).says("over-limit");
}

#[test]
fn a_list_of_names_gets_a_new_row_in_its_own_style() {
    for (before, after) in [("- Day # early\n", "- Day # early\n- Dusk\n"), ("[Day]\n", "[Day, Dusk]\n")] {
        let sandbox = shipyard();
        sandbox.write("rules/ships/watches.yaml", before);
        let bench = Workbench::on(&sandbox);
        bench.post("edit", json!({"edit": "row", "game": GAME, "table": "watches", "name": "Dusk"})).unwrap();
        bench.press("save").unwrap();
        assert_eq!(sandbox.read("rules/ships/watches.yaml"), after);
    }
}

#[test]
fn house_rules_remove_rows_and_replace_formulas_in_their_own_files() {
    let sandbox = shipyard();
    sandbox.write("rules/ours/game.yaml", "extends: ships\n");
    sandbox.write("rules/ours/guns.yaml", "Mortar: { weight: 9 }\n");
    sandbox.edit(SCRIPT, "use ships", "use ours");
    let bench = Workbench::on(&sandbox);
    let edits = [
        json!({"edit": "remove_row", "path": "guns.Mortar"}),
        json!({"edit": "remove_row", "path": "guns.Long Nine"}),
        json!({"edit": "formula", "id": "gun: stat load", "text": "stat load = count"}),
        json!({"edit": "formula", "id": "stat spare", "text": "stat spare = 7"}),
        json!({"edit": "formula", "id": "stat spare", "text": "replace stat spare = 8"}),
    ];
    for mut edit in edits {
        edit["game"] = json!("rules/ours");
        bench.post("edit", edit).unwrap();
    }
    bench.press("save").unwrap();
    assert_eq!(sandbox.read("rules/ours/guns.yaml"), "Long Nine: remove\n");
    assert_eq!(
        sandbox.read("rules/ours/house.rules"),
        "extend part gun {\n  replace stat load = count\n}\n\nreplace stat spare = 8\n"
    );
}

#[test]
fn a_renamed_creature_is_still_harmed_by_a_later_edit() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    let wren = json!({"file": SCRIPT, "name": "Wren"});
    bench.post("edit", json!({"edit": "rename", "creature": wren, "name": "Robin"})).unwrap();
    bench.post("edit", json!({"edit": "remove_row", "game": GAME, "path": "hulls.Sloop"})).unwrap();
    let draft = &bench.get("project")["draft"];
    assert_eq!((&draft["unreadable"], &draft["harmed"][0]["creature"]["name"]), (&json!(1), &json!("Robin")));
}

#[test]
fn a_creature_that_is_edited_to_fit_new_rules_has_not_become_legal() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench.set_cell("hulls.Sloop.room", "6").unwrap();
    let wren = json!({"creature": {"file": SCRIPT, "name": "Wren"}, "text": "creature \"Wren\" { hull: Sloop, cargo: 6 }"});
    bench.post("edit", json!({"edit": "rewrite", "creatures": [wren]})).unwrap();
    let effect = bench.get(&format!("effect?game={GAME}"));
    assert_eq!((&effect["mended"], &effect["broken"]), (&json!(0), &json!(0)));
}

#[test]
fn the_cells_of_a_renamed_row_are_not_edited() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench
        .post("edit", json!({"edit": "rename_row", "game": GAME, "path": "hulls.Sloop", "name": "Ketch"}))
        .unwrap();
    let room = || {
        bench.get(&format!("table?game={GAME}&table=hulls"))["rows"]["items"][0]["cells"][0][0]["was"].clone()
    };
    assert_eq!(room(), json!(null));
    bench.set_cell("hulls.Ketch.room", "5").unwrap();
    assert_eq!(room(), "4");
}
