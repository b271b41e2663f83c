//! `explain`, `diff`, `rename` and `--watch`.

mod diff;
mod explain;
mod formats;
#[path = "../../src/eval/agreement/generator.rs"]
mod generator;
mod old_rules;
mod pull_requests;
mod random_edits;
mod releases;
mod rename;
mod repositories;
#[path = "../support/mod.rs"]
mod support;
mod true_causes;
mod unreadable;
mod watch;

use support::{Run, Sandbox};

const RULES: &str = "rules/fleet/fleet.rules";
const HULLS: &str = "rules/fleet/hulls.yaml";
const GUNS: &str = "rules/fleet/guns.yaml";
const SHIPS: &str = "ships.creature";

/// A game that is small enough to work out on paper, with a copy of it under `old/`.
fn fleet() -> Sandbox {
    let game = [
        ("game.yaml", "title: Fleet\n"),
        (
            "hulls.yaml",
            "Skiff: { plating: 1, berths: 2 }\nSloop: { plating: 2, berths: 4 }\nHulk: { plating: 5, berths: 9 }\n",
        ),
        ("guns.yaml", "Swivel: { shot: 1d6 }\nLong Nine: { shot: 2d6 }\n"),
        (
            "rulings.yaml",
            "rounding:\n  question: Which way is half a crew rounded?\n  options: [down, up]\n  answer: down\n",
        ),
        (
            "fleet.rules",
            "table hulls { plating: integer, berths: integer }
table guns { shot: dice }
input hull: hulls
input crew: integer = 1
input patches: integer = 0
## What a shot must beat.
stat toughness = hull.plating + patches + watch
let watch = if rounding == up then round_up(crew / 2) else round_down(crew / 2)
stat room = hull.berths - crew
error crowded when room < 0 \"{-room} too many aboard\"
part gun(kind: guns) {
  stat damage = kind.shot + watch
}
",
        ),
    ];
    let sandbox = Sandbox::with(&[(
        SHIPS,
        "use fleet
archetype \"Navy\" { hull: Sloop }
creature \"Gull\" { hull: Skiff, crew: 2 }
creature \"Tern\" extends \"Navy\" { crew: 3, gun: Swivel }
creature \"Auk\" extends \"Navy\" { crew: 5, patches: 2, gun: Long Nine, gun: Long Nine }
",
    )]);
    for (name, text) in game {
        sandbox.write(&format!("rules/fleet/{name}"), text);
        sandbox.write(&format!("old/fleet/{name}"), text);
    }
    sandbox
}

fn diff_with_old(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    sandbox.run(&[&["diff", "--old-rules", "old"], arguments].concat())
}
