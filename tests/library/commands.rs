//! The library's answers serialise as the commands' JSON.

use crate::support::Sandbox;
use crate::{FILES, ships};
use serde_json::json;

const FLEET: &str = r#"
use ships
creature "Wren" { hull: Sloop, cargo: 9-1/2, notes: "Leaks.", gun: Long Nine { count: 2 } }
creature "Ox" { hull: Galleon, sailors { day: 3 } }
"#;

#[test]
fn each_answer_has_the_shape_of_its_command() {
    let sandbox = Sandbox::with(&FILES);
    sandbox.write("fleet.creature", FLEET);
    let run = |words: &str| {
        let command = format!("{words} --rules . --format json");
        sandbox.run(&command.split(' ').collect::<Vec<_>>()).json()
    };
    let game = ships();
    let fleet = game.bestiary([("fleet.creature", FLEET)]).unwrap();
    let [wren, ox] = ["Wren", "Ox"].map(|name| fleet.creature(name).unwrap());

    assert_eq!(json!(fleet.sheets()), run("show")["creatures"]);
    let emptied = wren.with("cargo", 0).unwrap();
    assert_eq!(json!([emptied.sheet()]), run("show --creature Wren --with cargo=0")["creatures"]);
    assert_eq!(json!(wren.explain("spare").unwrap()), run("explain --creature Wren --stat spare"));
    assert_eq!(json!(wren.versus(&ox, &[]).unwrap()), run("versus --attacker Wren --target Ox"));
    assert_eq!(json!(ox.odds("salute+crew").unwrap()), run("odds salute+crew --creature Ox"));
}
