//! The workbench and the commands give the same answers.

use crate::client::{GAME, SCRIPT, Workbench, shipyard};
use serde_json::{Value, json};

#[test]
fn the_list_is_in_the_order_that_list_gives() {
    let sandbox = shipyard();
    let barges: String = (0..20)
        .map(|n| {
            format!("creature \"Barge {n}\" {{ hull: {}, cargo: {} }}\n", ["Galleon", "Sloop"][n % 2], n % 3)
        })
        .collect();
    sandbox.write(SCRIPT, format!("use ships\n{barges}"));
    let bench = Workbench::on(&sandbox);
    for (column, formula) in [("spare", "spare"), ("input.hull", "hull")] {
        for reverse in [&[][..], &["--reverse"]] {
            let listed =
                sandbox.run(&[&["list", "--format", "json", "--sort", formula], reverse].concat()).json();
            let descending = !reverse.is_empty();
            let shown = bench
                .get(&format!("creatures?game={GAME}&sort=column&column={column}&descending={descending}"));
            let names = |rows: &Value, at: &str| -> Value {
                rows.as_array().unwrap().iter().map(|row| row.pointer(at).cloned().unwrap()).collect()
            };
            assert_eq!(shown["total"], 20);
            assert_eq!(names(&shown["items"], "/creature/name"), names(&listed["rows"], "/name"));
        }
    }
}

#[test]
fn the_effect_counts_as_diff_does() {
    let sandbox = shipyard();
    sandbox.write("rules/ships/more.rules", "stat share = cargo / (hull.room - 10)");
    let bench = Workbench::on(&sandbox);
    bench
        .set_cell("hulls.Sloop.room", "2")
        .and_then(|()| bench.set_cell("hulls.Galleon.room", "10"))
        .unwrap();
    let effect = bench.get(&format!("effect?game={GAME}"));
    assert_eq!(json!([effect["broken"], effect["unreadable"], effect["mended"]]), json!([1, 1, 0]));
    assert_eq!(effect["creatures"]["items"][0]["creature"]["name"], "Ox");
    let diff = sandbox.run(&["diff", "--set", "hulls.Sloop.room=2", "--set", "hulls.Galleon.room=10"]);
    diff.says("2 changed, 1 now unreadable, 1 now illegal");
}

#[test]
fn review_finds_the_snapshots_that_test_does_and_follows_one_that_is_saved_in_place() {
    let sandbox = shipyard();
    sandbox.write("deep/gull.creature", "use ships\ncreature \"Gull\" { hull: Sloop }\n");
    sandbox.run(&["test", "--accept"]).ends_with(0);
    let bench = Workbench::with(&sandbox, &[sandbox.path("deep").to_str().unwrap()]);
    assert_eq!(bench.get("review")["pending"]["total"], 0);
    let version = bench.get("version");
    sandbox.edit("snapshots/ships/gull.snap", "spare: 4", "spare: 5");
    bench.wait_until(|bench| bench.get("version") != version);
    assert_eq!(bench.get("review")["pending"]["items"][0]["kind"], "changed");
}
