//! `build`, `fix` and `audit`, run as a designer would. The test against brute force is in `src/search/`.

#[path = "../support/mod.rs"]
mod support;

mod audit;
mod build;
mod declaration;
mod fix;

use support::{Run, Sandbox};

/// A game with rising costs and prerequisites.
const SCHOOL: [(&str, &str); 4] = [
    ("rules/school/game.yaml", "title: School\n"),
    (
        "rules/school/school.rules",
        r#"
table arts {}
table feats { price: integer, might: integer, needs: optional feats, lore: integer = 0 }
input year: integer = 1
shown input steps: integer for each art in arts = 0
stat spent = sum(steps[art] * (steps[art] + 1) / 2 for each art in arts) + sum(f.kind.price for each f in feat)
stat allowance = 10 * year
stat might = 2 * blade + lore + sum(f.kind.might for each f in feat)
part feat(kind: feats) {
  error needs-feat when kind.needs is given and kind.needs not in feat "{name} needs {kind.needs}"
  error needs-lore when lore < kind.lore "{name} needs Lore {kind.lore}"
  error repeated-feat when earlier_with_same(kind) is given "has {name} twice"
}
error overspent when spent > allowance "spends {spent}"
error negative for each art in arts when steps[art] < 0 "{art} is below 0"
error no-such-year when year < 1 or year > 3 "there are three years"
builder chooses steps
builder chooses feat
builder pays spent out of allowance
builder tries year 1, 2
"#,
    ),
    ("rules/school/arts.yaml", "- Blade\n- Lore\n"),
    (
        "rules/school/feats.yaml",
        "Lunge: { price: 2, might: 1 }\nRiposte: { price: 1, might: 5, needs: Lunge, lore: 2 }\n\
         Flourish: { price: 3, might: 1 }\nMastery: { price: 1, might: 9, lore: 8 }\n",
    ),
];

const LORD: [&str; 7] =
    ["build", "--game", "monster-guide", "--with", "template=Outsider", "--with", "rank=5"];

/// The creatures of a script, which must be legal and have no warnings but those allowed.
#[track_caller]
fn legal(sandbox: &Sandbox, script: &str, allows_warnings: bool) -> Vec<serde_json::Value> {
    sandbox.write("out/built.creature", script);
    let strict = if allows_warnings { &[][..] } else { &["--deny-warnings"] };
    sandbox.run(&[&["check", "out"], strict].concat()).ends_with(0);
    let shown = sandbox.run(&["show", "out", "--format", "json"]).json();
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    shown["creatures"].as_array().unwrap().clone()
}

fn on_threads(sandbox: &Sandbox, threads: &str, arguments: &[&str]) -> String {
    Run::of(sandbox.command(arguments).env("RAYON_NUM_THREADS", threads)).stdout
}
