//! What the big point-buy games need: relative values, and parts and creatures that hold or name others.

use crate::support::{Run, Sandbox, assert_holds, codes, creature};
use crate::{game, monsters, shown};
use serde_json::json;

fn explain(sandbox: &Sandbox, name: &str, stat: &str) -> Run {
    sandbox.run(&["explain", "--creature", name, "--stat", stat]).ends_with(0)
}

const KNACKS: &str = "part knack {\n input own: integer = 0\n input from: optional text
 stat level = max(own, (knack[from].level - 2) otherwise 0)\n}";

#[test]
fn a_part_may_read_the_same_stat_of_another() {
    let chain: String = (1..100).map(|n| format!("knack \"K{n}\" {{ from: K{} }}\n", n - 1)).collect();
    let sandbox = game(KNACKS, &[], &format!("creature \"It\" {{\n{chain}knack \"K0\" {{ own: 200 }} }}"));
    assert_holds(&json!({"name": "K99", "level": 2}), &shown(&sandbox, "It")["parts"]["knack"][98], "knack");

    let circle = game(KNACKS, &[], "creature \"It\" { knack \"A\" { from: B }, knack \"B\" { from: A } }");
    circle.run(&["check"]).ends_with(2).says("level of A → level of B → level of A").says("1 error");
}

#[test]
fn a_cell_may_read_the_stat_of_another_row() {
    let rules = "table talents { base: number }\ninput buy: integer for each t in talents = 0
stat {t} for each t in talents = t.base + buy[t]";
    let table = |wits| [("talents.yaml", wits)];
    let script = "creature \"It\" { buy { wits: 2, nerve: 1 } }";
    let it = shown(&game(rules, &table("Wits: { base: 10 }\nNerve: { base: = wits }"), script), "It");
    assert_eq!(it["stats"], json!({"wits": 12, "nerve": 13}));
    let circle = game(rules, &table("Wits: { base: = nerve }\nNerve: { base: = wits }"), script);
    let run = circle.run(&["check", "--format", "json"]).ends_with(2);
    run.says("wits → talents.Wits.base → nerve → talents.Nerve.base → wits");
}

#[test]
fn a_value_that_reads_its_like_takes_any_type() {
    let rules = "part box in creature, box {\n stat path = \"{owner.path}/{name}\" otherwise name
 stat roll = d6 + (owner.roll otherwise 0)\n}";
    let it = shown(&game(rules, &[], "creature \"It\" { box \"A\" { box \"B\" } }"), "It");
    assert_holds(
        &json!({"name": "B", "path": "A/B", "roll": "2d6"}),
        &it["parts"]["box"][0]["parts"]["box"][0],
        "box",
    );
}

const VARIANTS: &str = r#"
archetype "Tough" { health: += 10 }
archetype "Doubled" { health: = inherited * 2 }
archetype "Left" extends "Tough" {}
creature "Orc" { health: 4, trick "Bite" { level: 2 } }
creature "A" extends "Orc", "Tough", "Doubled" { trick "Bite" { level: += 1 } }
creature "B" extends "Orc", "Doubled", "Tough" { trick "Claw" { level: += 1 } }
creature "C" extends "Left", "Tough" { health: -= 2 }
"#;
const HEALTH: &str = "shown input health: integer = 1\npart trick { shown input level: integer = 5 }";

#[test]
fn relative_values_apply_in_order_and_once_for_each_ancestor() {
    let sandbox = game(HEALTH, &[], VARIANTS);
    let [a, b, c] = ["A", "B", "C"].map(|name| shown(&sandbox, name));
    assert_eq!([&a, &b, &c].map(|it| &it["stats"]["health"]), [28, 18, 9]);
    assert_eq!((&a["parts"]["trick"][0]["level"], &b["parts"]["trick"][1]["level"]), (&json!(3), &json!(6)));
    explain(&sandbox, "A", "health").says("14 * 2").says("inherited health = 4").says("Tough");
    sandbox.run(&["list", "--creature", "Orc", "--with", "health=+=3", "--format", "csv"]).says("Orc,7");
    sandbox.run(&["fmt"]).ends_with(0);
    assert!(sandbox.read("test.creature").contains("{ health: += 10 }"));
}

#[test]
fn a_plus_sign_still_sets_and_warns_with_both_spellings() {
    let script = "creature \"Orc\" { health: +4 }\ncreature \"It\" extends \"Orc\" { health: +2 }";
    let sandbox = game(HEALTH, &[], script);
    sandbox
        .run(&["check"])
        .ends_with(0)
        .says("write `+= 2` to add to it, or `2` to set it")
        .says("1 warning");
    assert_eq!(shown(&sandbox, "It")["stats"]["health"], 2);
    let bare = game("input n: number", &[], "creature \"It\" { n: += 1 }");
    bare.run(&["check"]).ends_with(2).says("nothing is inherited here");
}

#[test]
fn inherited_parts_add_up_if_their_kind_stacks() {
    let script = "archetype \"Orc\" { boost: Brawn }\narchetype \"Veteran\" { boost: Brawn }
creature \"It\" extends \"Orc\", \"Veteran\" {}";
    for (word, count) in [("stacks", 2), ("", 1)] {
        let rules = format!("part boost {word} {{}}\nstat boosts = count(boost)");
        assert_eq!(shown(&game(&rules, &[], script), "It")["stats"]["boosts"], count);
    }
}

#[test]
fn a_misspelt_or_shared_label_is_an_error() {
    let rules = "part skill {\n input from: optional skill\n}";
    let check = |parts: &str| {
        game(rules, &[], &format!("creature \"It\" {{ {parts} }}")).run(&["check"]).ends_with(2)
    };
    check("skill \"Rapier\", skill \"Sabre\" { from: Rapeir }").says("did you mean `Rapier`?");
    check("skill \"A\", skill \"A\", skill \"B\" { from: A }").says("more than one skill is called `A`");
}

#[test]
fn a_second_loop_goes_over_what_the_first_holds() {
    let rules = "part bag { part coin { input worth: number } }
stat most = max(c.worth for each b in bag where b.name != \"C\" for each c in b.coin)
stat sum_ = sum(c.worth for each b in bag for each c in b.coin)
warning fake for each b in bag for each c in b.coin when c.worth > 5 at c \"{c} in {b}\"";
    let script = r#"creature "It" { bag "A" { coin "x" { worth: 1 } }, bag "B" { coin "y" { worth: 4 } }
bag "C" { coin "z" { worth: 9 } } }"#;
    let sandbox = game(rules, &[], script);
    assert_eq!(shown(&sandbox, "It")["stats"]["most"], 4);
    sandbox.run(&["check"]).says("z in C");
    explain(&sandbox, "It", "sum_").says("sum(1, 4, 9)");
}

#[test]
fn house_rules_give_a_kind_of_part_another_owner_and_diff_follows_it_down() {
    let rules = "table t { n: number }\npart bag in creature, bag { stat size = t[A].n }";
    let sandbox = game(rules, &[("t.yaml", "A: { n: 1 }")], "creature \"It\" { bag \"A\" { bag \"B\" } }");
    sandbox.run(&["diff", "--set", "t.A.n=2"]).says("bag.size").says("It (B)");
    sandbox.run(&["book", "g"]).ends_with(0).says("Bag, inside creature or bag");
    sandbox.write("rules/h/game.yaml", "extends: g");
    sandbox.write(
        "rules/h/h.rules",
        "part cart {}\nextend part bag in cart {}\nstat bags = count(bag at any depth)",
    );
    sandbox.write("test.creature", "use h\ncreature \"It\" { bag \"A\", cart \"C\" { bag \"B\" } }");
    assert_eq!(shown(&sandbox, "It")["stats"]["bags"], 2);
}

#[test]
fn a_type_of_outsider_brings_a_real_power_outside_the_slots() {
    let sandbox = monsters(
        "creature \"It\" { template: Outsider, type: Demon, rank: 1, spend { health: 7, attack: 7, speed: 6 }, power: Flight }
creature \"Tame\" extends \"It\" { without power: Fireball }",
    );
    let grant = [
        "--set",
        "types.Demon.powers=[Fireball]",
        "--set",
        "powers.Fireball.description=Radius {slot} yards",
    ];
    let run =
        sandbox.run(&[&["show", "--format", "json"], &grant[..]].concat()).ends_with(0).says("no problems");
    // 7d10, and (3 + 1) / 2 more; rank x 3 dice.
    assert_holds(
        &json!({"name": "Fireball", "slot": 3, "roll": "9d10", "effect_dice": 9}),
        &creature(&run, "It")["parts"]["power"][0],
        "power",
    );
    assert_eq!(creature(&run, "Tame")["parts"]["power"].as_array().unwrap().len(), 1);
    sandbox.run(&[&["show"], &grant[..]].concat()).says("Radius 3 yards");
    sandbox
        .run(&["diff", "--creature", "It", "--set", grant[1], "--set", "sizes.Huge.health=9"])
        .says("types.Demon.powers\n    power");
}

#[test]
fn a_row_that_grants_itself_or_a_mistake_is_the_games_problem() {
    let rules =
        "table kits { holds: list of kit }\npart kit(kind: kits) in creature, kit { grant kind.holds }";
    let check = |table: &str, entries: &str| {
        game(rules, &[("kits.yaml", table)], &format!("creature \"It\" {{ {entries} }}"))
            .run(&["check"])
            .ends_with(2)
    };
    check("A: { holds: [B] }\nB: { holds: [A] }", "").says("kits.A.holds → kits.B.holds → kits.A.holds");
    check("A: { holds: [Bee] }", "").says("`Bee` is not one of the kits").says("kits.yaml:1");
    let doubling: String = (0..40).map(|n| format!("R{n}: {{ holds: [R{0}, R{0}] }}\n", n + 1)).collect();
    check(&(doubling + "R40: {}"), "kit: R0").says("too-large");
}

const SUMMONERS: &str = "table sizes { health: number }\ninput level: integer = 1\ninput size: sizes = Small
input spirit: optional creature\nstat health = size.health\nstat both = health + spirit.size.health when spirit is given";
const SIZES: [(&str, &str); 1] =
    [("sizes.yaml", "Small: { health: = level }\nLarge: { health: = 10 * level }")];

#[test]
fn a_change_to_a_named_creature_reaches_the_one_that_names_it() {
    let script = "import \"spirits.creature\"\ncreature \"Shaman\" { spirit: Wolf }";
    let sandbox = game(SUMMONERS, &SIZES, script);
    sandbox.write(
        "spirits.creature",
        "use g\narchetype \"Big\" { size: Large }\ncreature \"Wolf\" extends \"Big\" { level: 3 }",
    );
    assert_eq!(shown(&sandbox, "Shaman")["stats"]["both"], 31);
    explain(&sandbox, "Shaman", "both").says("sizes.Large.health = 30").says("Wolf");
    let diff =
        ["diff", "test.creature", "--set", "sizes.Large.health=5", "--set", "sizes.Small.health==level+0"];
    sandbox.run(&diff).says("31 → 6");
    sandbox.run(&["test", "--accept"]).ends_with(0);
    sandbox.edit("spirits.creature", "level: 3", "level: 4");
    sandbox.run(&["test", "test.creature"]).ends_with(1).says("both: 41");
}

#[test]
fn a_circle_of_creatures_is_an_error_and_so_is_a_chain_past_the_limit() {
    let run = game(
        SUMMONERS,
        &SIZES,
        "creature \"A\" { spirit: B }\ncreature \"B\" { spirit: A }\ncreature \"C\" { spirit: Q }",
    )
    .run(&["check", "--format", "json"])
    .ends_with(2)
    .says("A → B → A");
    assert_eq!(codes(&creature(&run, "C"), "error"), ["unknown-name"]);
    let chain: String = (1..=65).map(|n| format!("creature \"C{n}\" {{ spirit: C{} }}\n", n - 1)).collect();
    let sandbox = game(SUMMONERS, &SIZES, &(chain + "creature \"C0\" {}"));
    sandbox.run(&["check", "--creature", "C64"]).ends_with(0);
    sandbox.run(&["check", "--creature", "C65"]).ends_with(2).says("too-large");
}

#[test]
fn an_input_holds_a_list_of_rows() {
    let rules = "table tags { cost: number }\nshown input tags: list of tags
stat cost = sum(t.cost for each t in tags)\nstat sharp = Sharp in tags\nstat known = count(table.tags)
stat armed = any(t in [Melee, Sharp] for each t in tags)\nstat just_melee = tags == [Melee]";
    let script = "creature \"A\" { tags: [Melee, sharp], expect { tags: [Melee, Sharp] } }
creature \"B\" extends \"A\" { tags: -= Sharp }\ncreature \"C\" {}";
    let sandbox =
        game(rules, &[("tags.yaml", "Melee: { cost: 1 }\nSharp: { cost: 2 }\nSlow: { cost: 4 }")], script);
    let stats = |tags, cost, sharp, armed, just| json!({"tags": tags, "cost": cost, "sharp": sharp, "known": 3, "armed": armed, "just_melee": just});
    assert_eq!(shown(&sandbox, "A")["stats"], stats("Melee, Sharp", 3, true, true, false));
    assert_eq!(shown(&sandbox, "B")["stats"], stats("Melee", 1, false, true, true));
    assert_eq!(shown(&sandbox, "C")["stats"], stats("", 0, false, false, false));
    sandbox.run(&["check"]).ends_with(0);
    sandbox.edit("test.creature", "sharp]", "Shrap]");
    sandbox.run(&["check"]).ends_with(2).says("did you mean `Sharp`?");
}

#[test]
fn a_part_that_adds_to_the_one_it_replaces_is_told_what_it_loses() {
    let rules =
        "part blow { input power: integer = 0\n input reach: integer = 1\n stat sum = power + reach }";
    let script = "archetype \"P\" { blow \"Jab\" { power: 2, reach: 5 } }
creature \"Loses\" extends \"P\" { blow \"Jab\" { power: += 1 } }
creature \"Keeps\" extends \"P\" { blow \"Jab\" { power: += 1, reach: = inherited } }
creature \"Plain\" extends \"P\" { blow \"Jab\" { power: 3 } }";
    let sandbox = game(rules, &[], script);
    let run = sandbox
        .run(&["check"])
        .ends_with(0)
        .says("Loses: Jab replaces the inherited one whole, and so loses: reach");
    run.says("3 legal; 1 warning");
    assert_eq!(shown(&sandbox, "Keeps")["parts"]["blow"][0]["sum"], 8);
}
