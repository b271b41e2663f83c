//! Uses only the public API, with or without the command line. Expected values follow from `RULES` by hand.

mod builds;
#[cfg(feature = "cli")]
mod commands;
mod creatures;
mod games;
mod questions;
#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;

use statwright::{Creature, Draft, Game, Problems};

const RULES: &str = r#"
table hulls { room: integer }
table guns { weight: integer, shot: dice }
table watches {}

input hull: hulls
input cargo: number = 0
input motto: text = "none"
input salute: dice = 1d4
input painted: flag = no
input spares: list of guns = []
input sailors: integer for each watch in watches = 0

part gun(kind: guns) {
  input count: integer = 1
  stat load = kind.weight * count
  stat volley = kind.shot
}

stat crew = sum(sailors[watch] for each watch in watches)
stat power = 3 * sailors[Day] + sailors[Night]
stat load = cargo + crew + sum(g.load for each g in gun) + sum(s.weight for each s in spares)
stat spare = hull.room - load + (if packing == tight then 1 else 0)
stat banner = motto
stat noise = salute
stat shine = if painted then 1 else 0
error overloaded when spare < 0 at cargo "carries {-spare} too much"

matchup {
  input wind: integer = 0
  stat lead = attacker.spare - target.spare + wind
}
"#;

const FILES: [(&str, &str); 6] = [
    ("ships/game.yaml", "title: Ships\n"),
    ("ships/ships.rules", RULES),
    ("ships/hulls.yaml", "Sloop: { room: 10 }\nGalleon: { room: 20 }\n"),
    ("ships/guns.yaml", "Swivel: { weight: 1, shot: 1d4 }\nLong Nine: { weight: 3, shot: 2d6 }\n"),
    ("ships/watches.yaml", "Day:\nNight:\n"),
    ("ships/rulings.yaml", "packing:\n  question: How?\n  options: [loose, tight]\n  answer: loose\n"),
];

fn ships() -> Game {
    Game::from_memory("ships", FILES).unwrap()
}

fn sloop() -> Draft {
    Draft::named("Wren").set("hull", "Sloop")
}

#[track_caller]
fn stat(creature: &Creature, name: &str) -> String {
    creature.sheet().stat(name).unwrap().to_string()
}

#[track_caller]
fn codes<T: std::fmt::Debug>(result: Result<T, Problems>) -> Vec<String> {
    result.unwrap_err().0.iter().map(|problem| problem.code.to_string()).collect()
}
