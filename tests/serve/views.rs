//! What the views hold.

use crate::client::{GAME, HULLS, SCRIPT, Workbench, shipyard};
use serde_json::{Value, json};

#[test]
fn the_list_is_searched_sorted_and_paged() {
    let sandbox = shipyard();
    let barges: String =
        (1..=120).map(|n| format!("creature \"Barge {n}\" {{ hull: Galleon, cargo: {n} }}\n")).collect();
    sandbox.write(SCRIPT, format!("use ships\ncreature \"Wreck\" {{ hull: Raft }}\n{barges}"));
    let bench = Workbench::on(&sandbox);
    assert_eq!(bench.fleet("search=120 BARGE"), ["Barge 120 -100 illegal"]);
    assert_eq!(bench.fleet("sort=column")[..2], ["Barge 120 -100 illegal", "Barge 119 -99 illegal"]);
    assert_eq!(bench.fleet("sort=column&descending=true")[0], "Barge 1 19 legal");
    assert_eq!(bench.fleet("sort=column&descending=true&page=1")[20], "Wreck - unreadable");
    assert_eq!(bench.fleet("troubled=true")[..2], ["Wreck - unreadable", "Barge 21 -1 illegal"]);
}

#[test]
fn the_effect_says_who_became_illegal_what_moved_and_why() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    bench.set_cell("hulls.Sloop.room", "2").unwrap();
    let causes = ["hulls.Sloop.room"];
    let wren = json!({
        "creature": {"file": SCRIPT, "name": "Wren"}, "old": "legal", "new": "illegal",
        "problems": [{"message": "carries 2 too much", "severity": "error", "gone": false, "causes": causes}],
        "moves": [{"label": "Spare", "old": "0", "new": "-2", "causes": causes}],
    });
    let shift = json!({"old": "0", "new": "-2", "from": 0.0, "to": -2.0, "count": 1, "first": "Wren"});
    assert_eq!(
        bench.get(&format!("effect?game={GAME}")),
        json!({
            "compared": 2, "broken": 1, "unreadable": 0, "mended": 0,
            "stats": [{"label": "Spare", "count": 1, "causes": causes}],
            "chart": {"label": "Spare", "shifts": [shift], "leftOut": 0},
            "creatures": {"items": [wren], "number": 0, "size": 100, "total": 1},
        })
    );
}

#[test]
fn a_plot_has_rows_in_the_order_of_their_table_and_joins_equal_points() {
    let sandbox = shipyard();
    sandbox.write(
        "more.creature",
        "use ships\ncreature \"Tit\" { hull: Sloop, cargo: 4 }\ncreature \"Wreck\" {}\n",
    );
    let plot = Workbench::on(&sandbox).get(&format!("plot?game={GAME}&x=input.hull&y=load&points=0"));
    let point = |point: &Value| json!([point["x"], point["y"], point["count"], point["first"]["name"]]);
    let points: Value = plot["points"].as_array().unwrap().iter().map(point).collect();
    assert_eq!(points, json!([[0.0, 4.0, 2, "Wren"], [1.0, 9.0, 1, "Ox"]]));
    assert_eq!((&plot["x"]["names"], &plot["leftOut"]), (&json!(["Sloop", "Galleon"]), &json!(1)));
    assert_eq!(plot["chosen"]["items"][1]["creature"]["name"], "Tit");
}

#[test]
fn every_value_of_every_shipped_stat_block_has_its_explanation() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.copy_in("rules");
    let bench = Workbench::on(&sandbox);
    let (games, mut explained) = (bench.get("project")["games"].clone(), 0);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for game in games.as_array().unwrap() {
        let first = &bench.get(&format!("creatures?game={}", text(&game["id"])))["items"][0]["creature"];
        let creature = format!("file={}&name={}", text(&first["file"]), text(&first["name"]));
        let sheet = bench.get(&format!("creature?{creature}"));
        assert_eq!(bench.get(&format!("explanation?{creature}"))[0]["value"], sheet["title"]);
        for section in sheet["sections"].as_array().unwrap() {
            for (index, fact) in section["facts"].as_array().unwrap().iter().enumerate() {
                let why = bench
                    .get(&format!("explanation?{creature}&section={}&nth={index}", text(&section["title"])));
                assert_eq!(why[0]["value"], fact["value"]);
                explained += 1;
            }
        }
    }
    assert!(explained > 50);
}

#[test]
fn a_snapshot_change_is_accepted_or_rejected_only_as_it_was_shown() {
    let sandbox = shipyard();
    sandbox.run(&["test", "--accept"]).ends_with(0);
    sandbox.write(HULLS, "Sloop: { room: 5 }\nGalleon: { room: 21 }\n");
    sandbox.run(&["test"]).ends_with(1);
    let bench = Workbench::on(&sandbox);
    let review = bench.get("review");
    let decide = |decision, seal: &Value| bench.post("review", json!({"decision": decision, "seal": seal}));
    let [wren, ox] = [0, 1].map(|at| &review["pending"]["items"][at]);
    assert!(
        wren["lines"]
            .as_array()
            .unwrap()
            .contains(&json!({"old": "spare: 0", "new": "spare: 1", "changed": true}))
    );

    decide("reject", &ox["seal"]).unwrap();
    assert!(sandbox.read("snapshots/ships/ox.snap").contains("spare: 11"));
    assert!(!sandbox.path("snapshots/ships/ox.snap.new").exists());
    assert_eq!([&bench.get("review")["rejected"], &bench.get("review")["pending"]["total"]], [1, 1]);
    assert!(decide("accept", &review["seal"]).unwrap_err().contains("has changed since this was shown"));
    decide("accept", &wren["seal"]).unwrap();
    assert!(sandbox.read("snapshots/ships/wren.snap").contains("spare: 1\n"));

    decide("reconsider", &Value::Null).and_then(|()| decide("accept", &bench.get("review")["seal"])).unwrap();
    sandbox.run(&["test"]).ends_with(0);
}
