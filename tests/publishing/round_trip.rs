//! `export`, then `import`, gives the same sheets.

use crate::support::{Sandbox, checkout};
use fastrand::Rng;
use serde_json::Value;

const TEXTS: [&str; 22] = [
    "Plain",
    "=SUM(A1)",
    "'=1",
    "+1",
    "-",
    "@home",
    "1/8",
    "007",
    " padded ",
    "a; b",
    "a, b",
    "say \\\"hi\\\"",
    "two\\nlines",
    "É “ß” 龍",
    "{braces} #1",
    "(open",
    "=\\\"x\\\"",
    "=(x)",
    "back\\\\slash",
    "_x0041_ <b>&amp;",
    "key: value",
    "TRUE",
];
const NUMBERS: [&str; 10] = ["0", "1", "-2", "1/8", "1/3", "1-1/8", "-22/7", "19.99", "40000", "1/1000003"];

struct Writer(Rng);

impl Writer {
    fn one(&mut self, choices: &[&str]) -> String {
        choices[self.0.usize(..choices.len())].to_owned()
    }

    /// An entry with each `$` filled in: `$t` a text, `$n` a number, `$i` a small whole one, `$(a|b)` a choice.
    fn fill(&mut self, pattern: &str) -> String {
        let Some((before, rest)) = pattern.split_once('$') else { return pattern.to_owned() };
        let (value, rest) = match rest.split_at(1) {
            ("t", rest) => (format!("\"{}\"", self.one(&TEXTS)), rest),
            ("n", rest) => (self.one(&NUMBERS), rest),
            ("i", rest) => (self.0.u8(1..5).to_string(), rest),
            (_, rest) => {
                let (choices, rest) = rest.split_once(')').unwrap();
                (self.one(&choices.split('|').collect::<Vec<_>>()), rest)
            }
        };
        format!("{before}{value}{}", self.fill(rest))
    }

    fn script(&mut self, game: &str, required: &str, optional: &[&str]) -> String {
        let mut script = format!("use {game}\n");
        for number in 0..60 {
            let name = match number {
                0 => "Name".to_owned(),
                59 => "Total".to_owned(),
                _ => format!("{} {number}", self.one(&TEXTS[..12])),
            };
            let is_heir = number > 0 && self.0.bool();
            let parent = if is_heir { " extends \"Name\"" } else { "" };
            script += &format!("creature \"{name}\"{parent} {{\n  {}\n", self.fill(required));
            for entry in optional.iter().chain(&["notes: $t"]) {
                let is_removal = entry.starts_with("without");
                if if number == 0 { !is_removal } else { self.0.u8(..3) == 0 } {
                    script += &format!("  {} # why\n", self.fill(entry));
                }
            }
            script += "}\n";
        }
        script
    }
}

/// What `show` says of each creature, without its places.
fn sheets(sandbox: &Sandbox, path: &str) -> Vec<Value> {
    let mut creatures =
        sandbox.run(&["show", path, "--format", "json"]).json()["creatures"].as_array().unwrap().clone();
    for creature in &mut creatures {
        assert!(creature.get("unreadable").is_none(), "{creature}");
        creature["file"].take();
        // What is exported inherits nothing, so a warning about inheritance stays behind.
        let problems =
            creature["problems"].as_array().unwrap().iter().filter(|it| it["code"] != "dropped-entries");
        let mut said: Vec<String> =
            problems.map(|it| format!("{} {} {}", it["code"], it["message"], it["reason"])).collect();
        said.sort();
        creature["problems"] = said.into();
    }
    creatures
}

#[track_caller]
pub fn assert_comes_back(sandbox: &Sandbox, path: &str, game: &str) {
    let before = sheets(sandbox, path);
    assert!(!before.is_empty());
    for file in ["out.csv", "out.xlsx"] {
        sandbox.run(&["export", path, "--output", file, "--overwrite"]).ends_with(0);
        sandbox
            .run(&["import", file, "--game", game, "--output", "back.creature", "--overwrite"])
            .ends_with(0);
        let after = sheets(sandbox, "back.creature");
        assert_eq!(after.len(), before.len(), "{file}");
        after.iter().zip(&before).for_each(|(after, before)| assert_eq!(after, before, "{file}"));
    }
}

fn generated_creatures_come_back(game: &str, required: &str, optional: &[&str]) {
    for seed in 0..3 {
        let script = Writer(Rng::with_seed(seed)).script(game, required, optional);
        assert_comes_back(&Sandbox::with(&[("all.creature", &script)]), "all.creature", game);
    }
}

#[test]
fn generated_monsters_come_back() {
    let optional = [
        "size: $(Tiny|large|Draconian)",
        "type: Demon",
        "spend { health: $i, attack: $(3|= core_max - 1|= rank * 2), magical dr: $i }",
        "inherent { armor: $(-1|2|0) }",
        "power: $(Flight|Web|Fireball) { slot: $i, improved: $(yes|no), notes: $t }",
        "power \"Hide; thick\": Natural Armor {\n  bonus { armor: $i } # why\n  expect { slot: 2 }\n}",
        "power: Word of Command: Stun",
        "waive: $(over-limit|over-budget) { reason: $t }",
        "expect { health: $i, class: $t }",
    ];
    generated_creatures_come_back("monster-guide", "template: $(Outsider|Spirit), rank: $i", &optional);
}

#[test]
fn generated_built_creatures_come_back() {
    let optional = [
        "type: $t",
        "budget: $n",
        "characteristics { might: $i, body: $(-1|= hands + 1) }",
        "without attack \"Basic Strike\"",
        "attack \"Basic Strike\": Direct Shoot Physical Damage (Might)",
        "attack $t: Direct Strike Physical Damage (Might) [Power] { level: $i, combined: Mental Virulence (Mind) { notes: $t } }",
        "equipment: $(Large Weapon|Light Armor) { two handed: $(yes|no) }",
        "trait $t { price: $n, level: $i }",
        "sense: $(Heat|a;b|Odd [one)",
        "lacks: Sight",
        "expect { dice total: $(1/3|2.50|7) }",
    ];
    generated_creatures_come_back("building-creatures", "hands: $i", &optional);
}

#[test]
fn generated_fifth_edition_monsters_come_back() {
    let optional = [
        "size: $(Tiny|Huge)",
        "abilities { strength: 1$i, dexterity: $(8|= 10 + hit_dice) }",
        "skill: $(Stealth|Animal Handling) { expert: $(yes|no) }",
        "speeds { walk: 30, fly: $(0|60) }",
        "senses: $t",
        "attack $t { damage: $(2d6+1d4+3|4d6kh3|1|d8!), range: $t, plus: Fire { damage: 1d4 } }",
        "expect { xp: $(25|1100) }",
    ];
    generated_creatures_come_back("srd-5e", "challenge: $(0|1/8|1/2|4), hit dice: $i", &optional);
}

const COMPOSED: &str = "
table tags {}
table kinds { brings: list of item }
input kind: kinds = Plain
grant kind.brings
input tags: list of tags
input points: number = 1
input roll: dice = d6
input title: text = \"\"
input friend: optional creature
input best: optional item
part item in creature, item {
  input weight: number = 0
  input marks: list of tags
  stat total = weight + sum(i.total for each i in item)
}
part boost(by: number) stacks {}
stat load = sum(i.total for each i in item) + sum(b.by for each b in boost)
stat worth = points + (friend.worth otherwise 0) + (best.weight otherwise 0)
stat summary = \"{title} {roll} {join(t for each t in tags)} {join(join(t for each t in i.marks) for each i in item)}\"
";

#[test]
fn parts_that_compose_and_relative_values_come_back() {
    let optional = [
        "tags: $([A]|[\"B, or C\", A]|[]|+= D|-= A)",
        "points: $(2|+= 1/3|-= 4|= inherited * 2)",
        "roll: $(2d6+1d4|4d6kh3|+= 1)",
        "title: $(= \"{points}\"|\"a\"|+= b)",
        "friend: Pet",
        "best: Bag",
        "item \"Bag\" { weight: $(1|+= 2), marks: $([A]|+= D), item $t { item \"Coin\" { weight: $n } } }",
        "item \"Rope\" { weight: += 1 }",
        "without item \"Lamp\"",
        "boost: 1",
    ];
    for seed in 0..3 {
        let script = Writer(Rng::with_seed(seed)).script("g", "kind: Camper", &optional);
        let sandbox = Sandbox::with(&[
            ("rules/g/game.yaml", "numbers: decimals"),
            ("rules/g/main.rules", COMPOSED),
            ("rules/g/tags.yaml", "[A, \"B, or C\", D]"),
            ("rules/g/kinds.yaml", "Plain:\nCamper: { brings: [\"Rope { weight: 3 }\", Lamp, Bag] }"),
            ("all.creature", &script.replacen("\n", "\ncreature \"Pet\" { points: 5 }\n", 1)),
        ]);
        assert_comes_back(&sandbox, "all.creature", "g");
        let alone = sandbox.run(&["export", "all.creature", "--creature", "Name", "--output", "one.csv"]);
        alone.ends_with(2).says("names `Pet`");
    }
}

#[test]
fn the_shipped_creatures_come_back() {
    for game in ["monster-guide", "building-creatures", "srd-5e"] {
        let bestiary = checkout().join("rules").join(game).join("bestiary");
        assert_comes_back(&Sandbox::new(), bestiary.to_str().unwrap(), game);
    }
}

#[test]
fn nothing_is_exported_that_could_not_come_back() {
    let rat = "use srd-5e\ncreature \"Rat\" { challenge: 0, hit dice: 1 }";
    let sandbox = Sandbox::with(&[
        ("a.creature", rat),
        ("b.creature", rat),
        ("c.creature", "use srd-5e\ncreature \"Cat\" { challenge: 0, hit dice: x }"),
        ("d.creature", "use building-creatures\ncreature \"Dog\" { }"),
    ]);
    let export = |paths: &[&str], file| sandbox.run(&[&["export", "--output", file], paths].concat());
    export(&["a.creature", "b.creature"], "out.xlsx").ends_with(2).says("two creatures are called `Rat`");
    export(&["a.creature", "c.creature"], "out.xlsx").ends_with(2).says("`x` is not a number");
    export(&["a.creature", "d.creature"], "out.csv").ends_with(2).says("holds one game");
    export(&["a.creature"], "out.ods").ends_with(2).says(".xlsx or .csv");
    assert!(!sandbox.path("out.xlsx").exists());
    export(&["a.creature", "d.creature"], "out.xlsx").ends_with(0);
    export(&["a.creature"], "out.xlsx").ends_with(2).says("there already");
    sandbox.run(&["import", "out.xlsx", "--game", "building-creatures"]).ends_with(0).says("\"Dog\"");
}
