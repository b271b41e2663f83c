//! Annotations, and the snapshots of many creatures in each format.

use crate::support::{Run, Sandbox, assert_holds};
use crate::{HULLS, SHIPS, fleet};
use serde_json::json;

#[test]
fn a_problem_annotates_its_line_by_a_path_from_the_top_of_the_repository() {
    let sandbox = fleet();
    sandbox.write(".git/HEAD", "");
    sandbox.write("a,b/c.creature", "use fleet\n\ncreature \"100%\\n::stop\" { hull: Skiff, crew: 3 }");
    let run = Run::of(sandbox.command(&["check", "--format", "github"]).current_dir(sandbox.path("a,b")));
    assert_eq!(
        run.ends_with(1).stdout,
        "::error file=a%2Cb/c.creature,line=3,col=10,title=crowded::100%25%0A::stop: 1 too many aboard\n"
    );
}

fn changed() -> Sandbox {
    let sandbox = fleet();
    let ship = |number| format!("creature \"S{number}\" {{ hull: Hulk, patches: {number} }}\n");
    sandbox.write(SHIPS, (0..35).map(ship).fold("use fleet\n".to_owned(), |script, ship| script + &ship));
    sandbox.run(&["test", SHIPS, "--accept"]);
    sandbox.edit(HULLS, "plating: 5, berths: 9", "plating: 7, berths: 8");
    sandbox
}

#[test]
fn test_puts_equal_changes_on_one_line() {
    changed().run(&["test", SHIPS]).ends_with(1).says(
        "changed  S0, S1, S2 and 32 more\n  room       8 → 7  S0, S1, S2 and 32 more\n  toughness  +2     S0, S1, S2 and 32 more\n\n",
    );
}

#[test]
fn test_has_markdown_and_json() {
    let sandbox = changed();
    let run = sandbox.run(&["test", SHIPS, "--format", "markdown"]).ends_with(1);
    run.says("# Snapshots\n\n35 snapshots: 35 changed\n")
        .says("| toughness | +2 | S0, S1, S2 and 32 more |\n");
    let facts =
        json!([{"what": "room", "old": "8", "new": "7"}, {"what": "toughness", "old": "6", "new": "8"}]);
    let wanted = json!({"unchanged": 0, "snapshots": [{"name": "S1", "state": "changed", "file": "snapshots/fleet/s1.snap", "facts": facts}]});
    assert_holds(
        &wanted,
        &sandbox.run(&["test", SHIPS, "--format", "json", "--creature", "S1"]).json(),
        "test",
    );
}
