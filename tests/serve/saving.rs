//! A what-if until it is saved, and a save that loses nothing.

use crate::client::{GAME, HULLS, Workbench, shipyard};
use serde_json::json;

#[test]
fn an_edit_is_a_what_if_that_can_be_undone_or_discarded() {
    let sandbox = shipyard();
    let (bench, before) = (Workbench::on(&sandbox), sandbox.read(HULLS));
    bench.set_cell("hulls.Sloop.room", "3").unwrap();
    bench.set_cell("hulls.Galleon.room", "10").unwrap();
    assert_eq!(bench.fleet(""), ["Wren -1 illegal", "Ox 1 legal"]);
    bench.press("undo").unwrap();
    assert_eq!(bench.fleet(""), ["Wren -1 illegal", "Ox 11 legal"]);
    let lines = json!([
        {"added": false, "number": 2, "text": "Sloop:   { room: 4 }  # small"},
        {"added": true, "number": 2, "text": "Sloop:   { room: 3 }  # small"},
    ]);
    assert_eq!(bench.get("changes"), json!([{"file": HULLS, "removed": false, "lines": lines}]));
    bench.press("discard").unwrap();
    assert_eq!(bench.fleet(""), ["Wren 0 legal", "Ox 11 legal"]);
    assert_eq!(sandbox.read(HULLS), before);
}

#[test]
fn a_save_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (encode, end) in encodings.into_iter().zip(["\r", "\r\n", "\n"]) {
        let text = |rest: &str| {
            encode(&format!("\u{FEFF}# Größe\nGalleon: {{ room: 20 }}\nSloop:\n  {rest}").replace('\n', end))
        };
        let sandbox = shipyard();
        sandbox.write(HULLS, text("room: 4"));
        let bench = Workbench::on(&sandbox);
        bench
            .set_cell("hulls.Sloop.room", "3")
            .and_then(|()| bench.set_cell("hulls.Sloop.motto", "Þó"))
            .unwrap();
        bench.press("save").unwrap();
        assert_eq!(std::fs::read(sandbox.path(HULLS)).unwrap(), text("room: 3\n  motto: Þó"));
    }
}

#[test]
fn a_save_keeps_what_an_editor_has_changed_elsewhere_in_the_file() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench.set_cell("hulls.Sloop.room", "3").unwrap();
    sandbox.edit(HULLS, "room: 20", "room: 25");
    let theirs = sandbox.read(HULLS);
    bench.press("save").unwrap();
    assert_eq!(sandbox.read(HULLS), theirs.replace("room: 4", "room: 3"));
}

#[test]
fn a_broken_file_is_not_saved_over_and_a_removed_one_is_not_brought_back() {
    let sandbox = shipyard();
    let (bench, guns) = (Workbench::on(&sandbox), sandbox.read("rules/ships/guns.yaml"));
    bench.set_cell("guns.Swivel.weight", "2").and_then(|()| bench.set_cell("hulls.Sloop.room", "3")).unwrap();
    sandbox.edit(HULLS, "room: 20", "room: lots");
    let theirs = sandbox.read(HULLS);
    assert!(bench.press("save").unwrap_err().starts_with("rules/ships/hulls.yaml has changed on disk"));
    assert_eq!([sandbox.read(HULLS), sandbox.read("rules/ships/guns.yaml")], [theirs, guns]);
    std::fs::remove_file(sandbox.path(HULLS)).unwrap();
    assert!(bench.press("save").unwrap_err().contains("was removed from the disk"));
    assert!(!sandbox.path(HULLS).exists());
}

#[test]
fn a_file_that_appears_meanwhile_is_not_overwritten() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench.post("edit", json!({"edit": "overlay", "game": GAME, "name": "ours"})).unwrap();
    sandbox.write("rules/ours/game.yaml", "title: Theirs\n");
    assert!(bench.press("save").unwrap_err().starts_with("an edit conflicts with a change on disk"));
    assert_eq!(sandbox.read("rules/ours/game.yaml"), "title: Theirs\n");
}

#[test]
fn one_read_only_file_stops_the_whole_save() {
    let sandbox = shipyard();
    let (bench, guns) = (Workbench::on(&sandbox), sandbox.read("rules/ships/guns.yaml"));
    bench.set_cell("guns.Swivel.weight", "2").and_then(|()| bench.set_cell("hulls.Sloop.room", "3")).unwrap();
    let mut permissions = sandbox.path(HULLS).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(HULLS), permissions).unwrap();
    assert_eq!(bench.press("save").unwrap_err(), "cannot write rules/ships/hulls.yaml: it is read-only");
    assert_eq!(sandbox.read("rules/ships/guns.yaml"), guns);
}
