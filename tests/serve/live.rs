//! Following the disk.

use crate::client::{HULLS, SCRIPT, Workbench, shipyard};
use serde_json::json;

fn broken_file(bench: &Workbench) -> Option<String> {
    bench.get("project")["breakage"][0]["file"].as_str().map(str::to_owned)
}

#[test]
fn changed_and_new_files_show_under_the_what_if() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench.set_cell("hulls.Sloop.room", "5").unwrap();
    let version = bench.get("version");
    sandbox.edit(SCRIPT, "cargo: 4", "cargo: 6");
    sandbox.write("more/new.creature", "use ships\ncreature \"Gull\" { hull: Sloop }\n");
    bench.wait_until(|bench| bench.fleet("") == ["Wren -1 illegal", "Ox 11 legal", "Gull 5 legal"]);
    assert_ne!(bench.get("version"), version);
    assert_eq!(bench.get("project")["draft"]["conflicts"], json!([]));
}

#[test]
fn a_broken_file_keeps_its_last_good_text_while_the_others_stay_live() {
    for (file, good, bad) in [(HULLS, "room: 4 }", "room: 4"), (SCRIPT, "hull: Sloop", "hull: Slop")] {
        let sandbox = shipyard();
        let bench = Workbench::on(&sandbox);
        sandbox.edit(file, good, bad);
        bench.wait_until(|bench| broken_file(bench).as_deref() == Some(file));
        assert_eq!(bench.fleet(""), ["Wren 0 legal", "Ox 11 legal"]);
        sandbox.edit("rules/ships/rulings.yaml", "answer: loose", "answer: tight");
        bench.wait_until(|bench| bench.fleet("") == ["Wren 1 legal", "Ox 12 legal"]);
        assert_eq!(broken_file(&bench).as_deref(), Some(file));
        sandbox.edit(file, bad, good);
        bench.wait_until(|bench| broken_file(bench).is_none());
    }
}

#[test]
fn a_project_that_starts_broken_shows_why_and_recovers() {
    let sandbox = shipyard();
    sandbox.edit(HULLS, "room: 4", "rom: 4");
    let bench = Workbench::on(&sandbox);
    let project = bench.get("project");
    assert_eq!((&project["games"], &project["problems"][0]["file"]), (&json!([]), &json!(HULLS)));
    // With no good view to keep, the problems shown are always those of the disk.
    sandbox.edit(HULLS, "rom: 4", "room: four");
    bench.wait_until(|bench| bench.get("project")["problems"][0]["message"] == "`four` is not a number");
    sandbox.edit(HULLS, "four", "4");
    bench.wait_until(|bench| bench.get("project")["games"][0]["creatures"] == 2);
}
