//! A cause is a change that made a difference: held against the game with every set of the changes made.

use crate::generator::Generated;
use crate::random_edits::{Facts, facts_of};
use crate::support::{Sandbox, assert_holds};
use crate::{GUNS, HULLS, RULES, SHIPS, diff_with_old, fleet};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A change's name, its file in the game, the text that it replaces, and the new text.
type Edit = (&'static str, &'static str, &'static str, &'static str);

const EDITS: [Edit; 12] = [
    ("woods.Ash.size", "woods.yaml", "Ash: { size: 1", "Ash: { size: 3"),
    ("woods.Ash.rare", "woods.yaml", "rare: 1/2", "rare: '= a'"),
    ("woods.Ash.note", "woods.yaml", "note: pale", "note: oak"),
    ("woods.Ash.boon", "woods.yaml", "'level {level}'", "'{kind.size} at {level}'"),
    ("woods.Ash.gifts", "woods.yaml", "gifts: [Luck]", "gifts: [Luck, Grace]"),
    ("woods.Elm.size", "woods.yaml", "Elm: { size: 0", "Elm: { size: 2"),
    ("woods.Oak.rare", "woods.yaml", "rare: 3 }", "rare: 0 }"),
    ("costs.1.price", "costs.yaml", "price: 2", "price: 7"),
    ("b", "main.rules", "b: integer = 0", "b: integer = 2"),
    ("liked", "main.rules", "= [Ash]", "= [Elm, Oak]"),
    ("gear.level", "main.rules", "level: integer = 1", "level: integer = 0"),
    ("lift", "main.rules", "g.total + g.level", "g.total * g.level + g.kind.size"),
];

/// Stats in which the edits meet, as they seldom do in generated formulas.
const MEETING: &str = "
stat heap = wood.size * b + count(liked) + sum(lift(g) for each g in gear) + count(charm at any depth)
  + (friend.wood.size otherwise 0)
stat peak = max(woods[Ash].size, woods[Elm].size, woods[Ash].rare, woods[Oak].rare, costs[1].price, b)
stat tale = join(woods[Ash].note, join(g.boon for each g in gear at any depth))
";

/// `results` has the creatures' stats for each set of the changes. Gives how many stats had several causes.
fn check(diff: &Value, names: &[&str], results: &[Facts], context: &str) -> usize {
    let (all, mut shared) = (results.len() - 1, 0);
    for (key, changes) in facts_of(&diff["changed"]).0 {
        let value = |set: usize| results[set].get(&key);
        // Parts of one name cannot be told apart here.
        if (0..=all).any(|set| value(set).is_some_and(|values| values.as_array().unwrap().len() > 1)) {
            continue;
        }
        let bit = |cause: &Value| 1 << names.iter().position(|name| cause == name).expect(context);
        let named: usize = changes[0]["causes"].as_array().unwrap().iter().map(bit).sum();
        let matters = |bit: usize, set: usize| value(set & !bit) != value(set | bit);
        let is_in_both = key.rsplit_once('/').is_some_and(|(owner, _)| {
            [0, all]
                .iter()
                .all(|&set| results[set].keys().any(|other| other.starts_with(&format!("{owner}/"))))
        });
        for (bit, name) in names.iter().enumerate().map(|(index, name)| (1 << index, name)) {
            if named & bit != 0 {
                assert!((0..=all).any(|set| matters(bit, set)), "{context}: {name} did nothing to {key}");
            } else if is_in_both {
                assert!(!matters(bit, 0) && !matters(bit, all), "{context}: {name} moved {key}");
            }
        }
        assert!(!is_in_both || value(named) == value(all), "{context}: its causes do not explain {key}");
        for share in changes[0]["alone"].as_array().into_iter().flatten() {
            let alone = value(share["causes"].as_array().unwrap().iter().map(bit).sum());
            assert_eq!(share.get("new"), alone.map(|values| &values[0]), "{context}: {key}");
        }
        shared += usize::from(named.count_ones() > 1);
    }
    shared
}

#[test]
fn generated_games_name_each_change_that_matters_and_no_others() {
    let mut shared = 0;
    for seed in 0..std::env::var("GAMES").map_or(16, |games| games.parse().unwrap()) {
        let (Generated { mut files, script }, sandbox) = (Generated::new(seed), Sandbox::new());
        files.push(("meeting.rules".to_owned(), MEETING.to_owned()));
        let edits = fastrand::Rng::with_seed(seed).choose_multiple(EDITS, 3);
        sandbox.write("all.creature", &script);
        files.iter().for_each(|(name, text)| sandbox.write(&format!("old/g/{name}"), text));
        let evaluate = |set: usize| {
            files.iter().for_each(|(name, text)| sandbox.write(&format!("rules/g/{name}"), text));
            for (_, (_, file, old, new)) in
                edits.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1)
            {
                sandbox.edit(&format!("rules/g/{file}"), old, new);
            }
            // An unused row and step give most things another index on the new side.
            if seed % 2 == 1 {
                sandbox.write("rules/g/a.rules", "table aardvarks { size: integer }\nlet aardvark = 1");
                sandbox.write("rules/g/aardvarks.yaml", "Alf: { size: 1 }");
            }
            facts_of(&sandbox.run(&["show", "all.creature", "--format", "json"]).json()["creatures"]).0
        };
        let results: Vec<Facts> = (0..8).map(evaluate).collect();
        let diff = diff_with_old(&sandbox, &["all.creature", "--format", "json"]).json();
        let names: Vec<&str> = edits.iter().map(|edit| edit.0).collect();
        shared += check(&diff, &names, &results, &format!("seed {seed}, {names:?}"));
    }
    assert!(shared > 0, "no stat had several causes");
}

#[test]
fn a_price_times_zero_is_no_cause() {
    let (sandbox, names) = (Sandbox::new(), ["armors.Aura.cost", "deliveries.Shoot.cost"]);
    sandbox.copy_in("rules/building-creatures");
    let run = |command: &str, set: usize| {
        let chosen = ["--set=armors.Aura.cost=1", "--set=deliveries.Shoot.cost=2"].into_iter().enumerate();
        let chosen = chosen.filter(|(index, _)| set >> index & 1 == 1).map(|(_, argument)| argument);
        sandbox.run(&[command, "--format", "json"].into_iter().chain(chosen).collect::<Vec<_>>()).json()
    };
    let results: Vec<Facts> = (0..4).map(|set| facts_of(&run("show", set)["creatures"]).0).collect();
    check(&run("diff", 3), &names, &results, "prices");
    let blamed = |set| {
        let rules = run("diff", set)["rules"].as_array().unwrap().clone();
        rules.into_iter().find(|rule| rule["name"] == names[0]).unwrap()["creatures"].as_u64().unwrap()
    };
    assert!(blamed(1) > 0);
    assert_eq!(blamed(3), blamed(1));
}

fn with_rule(rule: &str) -> Sandbox {
    let sandbox = fleet();
    for file in [RULES, "old/fleet/fleet.rules"] {
        sandbox.write(file, sandbox.read(file) + rule);
    }
    sandbox
}

#[test]
fn changes_that_matter_only_together_are_both_named() {
    let sandbox = with_rule("stat sturdy = hull.plating > 2 and hull.berths > 4");
    let sets =
        ["diff", "--set", "hulls.Sloop.plating=3", "--set", "hulls.Sloop.berths=5", "--creature", "Tern"];
    sandbox.run(&sets).says(
        "  hulls.Sloop.plating, hulls.Sloop.berths\n    sturdy  no → yes  Tern\n      \
         alone: hulls.Sloop.plating does nothing; hulls.Sloop.berths does nothing\n",
    );
}

#[test]
fn a_change_that_is_read_and_outweighed_is_not_named_for_a_stat_or_a_problem() {
    let sandbox =
        with_rule("stat best = max(hull.plating, hull.berths)\nwarning big when best > 5 \"is big\"");
    let sets = [
        "diff",
        "--set=hulls.Sloop.plating=3",
        "--set=hulls.Sloop.berths=6",
        "--creature=Tern",
        "--format=json",
    ];
    let berths = json!({"causes": ["hulls.Sloop.berths"], "alone": null});
    let wanted = json!({"changed": [{"stats": {"best": berths}, "problems": [berths]}]});
    assert_holds(&wanted, &sandbox.run(&sets).json(), "diff");
}

#[test]
fn several_causes_of_one_stat_each_show_their_share() {
    let sets = ["diff", "--set", "hulls.Sloop.plating=4", "--ruling", "rounding=up"];
    fleet()
        .run(&sets)
        .says("toughness  +3  Tern, Auk\n      alone: hulls.Sloop.plating +2; rulings.rounding +1\n");
}

#[test]
fn a_new_step_is_named_only_with_a_formula_that_matters() {
    let sandbox = fleet();
    sandbox.edit(RULES, "+ patches + watch", "+ patches + watch + extra\nlet extra = 2 * patches");
    sandbox.edit(HULLS, "plating: 2", "plating: 3");
    let toughness = |causes: &[&str]| json!({"stats": {"toughness": {"causes": causes}}});
    let changed = diff_with_old(&sandbox, &["--format", "json"]).json()["changed"].clone();
    assert_holds(&toughness(&["hulls.Sloop.plating"]), &changed[0], "Tern");
    let causes = changed[1]["stats"]["toughness"]["causes"].as_array().unwrap();
    let causes: BTreeSet<_> = causes.iter().map(|cause| cause.as_str().unwrap()).collect();
    assert_eq!(causes, ["extra", "hulls.Sloop.plating", "toughness"].into());
}

#[test]
fn each_missing_input_is_its_own_cause() {
    let sandbox = fleet();
    sandbox.write(RULES, sandbox.read(RULES) + "input keel: integer\ninput mast: integer\n");
    let found = diff_with_old(&sandbox, &["--format", "json", "--creature", "Gull"]).json();
    assert_holds(
        &json!([{"causes": ["keel"]}, {"causes": ["mast"]}]),
        &found["changed"][0]["problems"],
        "Gull",
    );
}

#[test]
fn a_long_list_leaves_no_cause_out() {
    let sandbox = with_rule("stat crowd = crew * hull.berths");
    let ship = |crew| format!("creature \"S{crew}\" {{ hull: Hulk, crew: -{crew} }}\n");
    let ships: String = (1..80).map(ship).collect();
    sandbox.write(SHIPS, format!("use fleet\n{ships}creature \"Tern\" {{ hull: Skiff, gun: Swivel }}"));
    sandbox.edit(HULLS, "berths: 9", "berths: 10");
    sandbox.edit(HULLS, "plating: 1", "plating: 2");
    sandbox.edit(GUNS, "1d6", "1d8");
    diff_with_old(&sandbox, &[])
        .says("toughness  1 → 2  Tern")
        .says("1d6 → 1d8  Tern (Swivel)")
        .says("… and 32 more");
    diff_with_old(&sandbox, &["--format", "html"])
        .says("<details><summary>… and 32 more rows</summary>")
        .says("<summary>and 76 more</summary>S4, S5")
        .says("<code class=\"cause\">guns.Swivel.shot</code>");
}

#[test]
fn a_mixed_number_stays_on_one_line_of_a_page() {
    let page = with_rule("stat draught = hull.berths + 1/4").run(&[
        "diff",
        "--set=hulls.Skiff.berths=23",
        "--format=html",
    ]);
    page.says("<span class=\"figure\">2-1/4</span> → <span class=\"figure\">23-1/4</span>");
}
