//! `test` and `review`, and the snapshots of the shipped bestiaries.

mod comparing;
mod coverage;
mod keeping;
mod released;
mod reviewing;
mod shipped;
#[path = "../support/mod.rs"]
mod support;

use support::Sandbox;

const RULES: &str = r#"
table sizes { weight: integer }
input size: sizes = Small
input legs: integer = 4
stat weight = size.weight
stat speed = 2 * legs
error too-many-legs when legs > 8 "has {legs} legs"
layout {
  section "Body" {
    show weight
    show "{size}" as "Size"
  }
}
"#;

/// A small game, with a cat and a horse in one script and a spider in another.
fn zoo() -> Sandbox {
    Sandbox::with(&[
        ("rules/zoo/game.yaml", "title: Zoo\n"),
        ("rules/zoo/sizes.yaml", "Small: { weight: 1 }\nLarge: { weight: 9 }\n"),
        ("rules/zoo/zoo.rules", RULES),
        ("mammals.creature", "use zoo\ncreature \"Cat\" {}\ncreature \"Horse\" { size: Large }\n"),
        ("bugs/bugs.creature", "use zoo\ncreature \"Spider\" { legs: 8 }\n"),
    ])
}

fn accepted_zoo() -> Sandbox {
    let zoo = zoo();
    zoo.run(&["test", "--accept"]).ends_with(0);
    zoo
}

/// The names in a folder, sorted.
fn files_in(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
